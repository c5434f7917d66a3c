"""The flags that mods add to the commands that start a game."""

from typing import TYPE_CHECKING, Any

import click

from glowsnake import GlowsnakeError, printable
from glowsnake_frontend.cli.flags import ADDED, split_mod_flags

if TYPE_CHECKING:
    from glowsnake.internal import Addition


_NO_VALUE = "\0"  # no argument can hold it
_OPTIONS = "mods' options"


class GameCommand(click.Command):
    """Looks for mods' flags only when it is given a flag that is not its own, or `--help`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ours = {flag for parameter in self.params for flag in parameter.opts}
        if any(each.startswith("-") and each.partition("=")[0] not in ours for each in args):
            ctx.meta[_OPTIONS] = self.mods_options(split_mod_flags(args)[0].additions("flag"))
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), *ctx.meta.get(_OPTIONS, ())]

    def mods_options(self, additions: "list[Addition]") -> list[click.Option]:
        taken = {"--help", *(flag for parameter in self.params for flag in parameter.opts)}
        options: list[click.Option] = []
        for each in additions:
            commands = each.table.get("commands", ["play"])
            if isinstance(commands, list) and self.name in commands:
                flag = "--" + each.typed.replace("_", "-")
                flag = f"--{each.id}" if flag in taken or ":" in flag else flag
                options.append(_option(flag, f"added_{len(options)}", each))
                taken.add(flag)
        return options


def _option(flag: str, key: str, addition: "Addition") -> click.Option:
    def keep(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> None:
        if values and addition.refusal:
            raise GlowsnakeError(
                f'{flag} is a flag of the mod "{addition.mod}", which {addition.refusal}.'
            )
        if "" in values and addition.table.get("optional"):
            raise click.BadParameter("its value is empty.")
        if values:
            plain = tuple("" if each == _NO_VALUE else each for each in values)
            context.meta.setdefault(ADDED, []).append((addition, plain))

    takes = printable(str(addition.table.get("takes", "")))
    form: dict[str, Any] = {"metavar": takes}
    if not takes:
        form = {"is_flag": True, "flag_value": _NO_VALUE, "type": str}
    elif addition.table.get("optional"):
        form = {"is_flag": False, "flag_value": _NO_VALUE, "metavar": f"[{takes}]"}
    return click.Option(
        [printable(flag).replace("/", "-"), key],  # to click, a slash makes a pair of flags
        multiple=True,
        expose_value=False,
        callback=keep,
        hidden=bool(addition.refusal),
        help=printable(str(addition.table.get("description", ""))[:400]),
        **form,
    )
