"""Sound, picture, comfort and keys. Each change is written to the config at once."""

from functools import partial

from glowsnake import ModInfo
from glowsnake_frontend.player.languages import AUTO, ENGLISH, own_name
from glowsnake_frontend.player.modes import needing_consent
from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.trust import ask_to_run
from glowsnake_frontend.text.language import joined, tr, tr_content, tr_later
from glowsnake_frontend.ui.blocks.rows_of import entry_row
from glowsnake_frontend.ui.controls.rows import Button, Chooser, Row, Slider, Toggle

_GLOWS = {
    "auto": tr_later("Auto"),
    "off": tr_later("Off"),
    "low": tr_later("Low"),
    "medium": tr_later("Medium"),
    "high": tr_later("High"),
}
_THEME_HINT = tr_later("Some rulesets have their own.")
_LOOKS = {"theme", "shader", "sound", "music", "skin"}


class SettingsScreen(FormScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, tr("Settings"), [], (back_from(shell),))
        self._in_game = shell.screen.saves or shell.screen.hud
        self._toggles: dict[str, Toggle] = {}
        options, catalog = shell.session.options, shell.session.catalog
        volume = Slider(tr("Volume"), options.volume, partial(shell.set_option, "volume"))
        volume.hint = tr("This is for the sounds. The music has its own volume.")
        music = Slider(tr("Music"), options.music_volume, partial(shell.set_option, "music_volume"))
        music.icon = "music"
        glows = [(each, tr(label)) for each, label in _GLOWS.items()]
        glow = Chooser(tr("Glow"), glows, options.glow, partial(shell.set_option, "glow"))
        glow.hint = tr("Lower is easier on a slow computer. Auto steps down when frames run late.")
        themes = {each.id: each.name for each in catalog.content("theme").values()}
        for mod in catalog.mods.values():
            themes |= mod.themes if mod.state == "off" else {}
        worn = shell.session.theme or ""
        self._theme = Chooser(
            tr("Theme"),
            [(i, tr_content(name)) for i, name in themes.items()],
            worn,
            self._set_theme,
            hint=tr(_THEME_HINT),
        )
        self._agree = Button(tr("Switch its mod on"), self._ask_for_theme)
        self._agree.icon, self._agree.color = "triangle-alert", AMBER
        volume.icon, glow.icon, self._theme.icon = "volume-2", "sun", "palette"
        keys = Button(tr("Keys"), partial(shell.open, places.KEYS))
        percents = sorted({100, 115, 130, round(options.text_size * 100)})
        sizes = [(each / 100, tr("{number}%", number=each)) for each in percents]
        resize = partial(shell.set_option, "text_size")
        text_size = Chooser(tr("Text size"), sizes, round(options.text_size, 2), resize)
        keys.icon, text_size.icon = "keyboard", "a-large-small"
        rows: list[Row] = [
            volume,
            music,
            self._toggle(tr("Mute"), "muted", "volume-x"),
            glow,
            self._theme,
            *(entry_row(each, shell.press) for each in shell.session.window.menu("settings")),
            self._languages(),
            keys,
            self._toggle(tr("Full screen"), "full_screen", "maximize"),
            text_size,
            self._toggle(tr("Reduced motion"), "reduced_motion", "snail"),
            self._toggle(tr("Reduced flashing"), "reduced_flashing", "zap-off"),
            self._toggle(tr("Colour-blind palette"), "color_blind", "eye"),
        ]
        self.form.set_rows(rows)
        self.form.move_focus(0, quietly=True)

    def _languages(self) -> Row:
        """The languages, each under its own name, so that anyone can find theirs."""
        session = self.shell.session
        codes = sorted({ENGLISH, *session.catalog.languages(), session.options.language} - {AUTO})
        names = [(AUTO, tr("As the system")), *((code, own_name(code)) for code in codes)]
        change = partial(self.shell.set_option, "language")
        row = self._language = Chooser(tr("Language"), names, session.options.language, change)
        row.icon, row.hint = "languages", tr("Those that come with the game are model-translated.")
        return row

    def _toggle(self, label: str, name: str, icon: str) -> Toggle:
        options = self.shell.session.options
        row = Toggle(label, getattr(options, name), partial(self._set, name))
        row.icon, row.hint = icon, tr_content(type(options).model_fields[name].description or "")
        self._toggles[name] = row
        return row

    def _set(self, name: str, value: bool) -> None:
        self.shell.set_option(name, value)
        self._repaint()

    def _set_theme(self, theme: str) -> None:
        """Choose a theme. If its mod changes more than the look, ask the player first."""
        rows, warning = [row for row in self.form.rows if row is not self._agree], self._warning()
        if warning:
            rows.insert(rows.index(self._theme) + 1, self._agree)
        else:
            self._apply_theme()
        self._theme.hint = self._agree.hint = warning or tr(_THEME_HINT)
        self.form.set_rows(rows)

    def _mods_to_switch_on(self) -> list[ModInfo]:
        mods, wanted = self.shell.session.catalog.mods, [self._theme.value.partition(":")[0]]
        for each in wanted:
            wanted += sorted(mods[each].needs - set(wanted)) if each in mods else []
        off = [mods[each] for each in wanted if each in mods and mods[each].state == "off"]
        return off if off and off[0].id == wanted[0] else []

    def _warning(self) -> str:
        mods = self._mods_to_switch_on()
        if unknown := needing_consent(self.shell.session.catalog, [mod.id for mod in mods]):
            names = joined(", ", (tr_content(mod.name) for mod in unknown))
            return tr(
                "This theme runs the code of {names}, which can do anything that you can.",
                names=names,
            )
        if names := joined(", ", (tr_content(mod.name) for mod in mods if mod.parts - _LOOKS)):
            return tr(
                "This theme needs {names} switched on, which changes more than the look.",
                names=names,
            )
        return ""

    def _ask_for_theme(self) -> None:
        def agree() -> None:
            self._apply_theme()
            self._set_theme(self._theme.value)

        ids = [mod.id for mod in self._mods_to_switch_on()]
        if untrusted := [
            m for m in needing_consent(self.shell.session.catalog, ids) if m.awaits_trust
        ]:
            ask_to_run(self.shell, untrusted, agree)
            return
        asking = ConfirmScreen(
            self.shell, tr("Switch it on?"), self._warning(), tr("Switch on"), agree
        )
        self.shell.show(asking)

    def _apply_theme(self) -> None:
        changes: dict[tuple[str, ...], object] = {("theme",): self._theme.value}
        changes |= {("mods", mod.id): True for mod in self._mods_to_switch_on()}
        with self.shell.notices.catching():
            self.shell.session.configure(changes)
            # The game behind was started without a mod that has only now been switched on.
            if self._theme.value not in self.match.game.catalog.content("theme"):
                if self._in_game:
                    self.shell.notices.add(tr("That theme shows from the next game on."), good=True)
                else:
                    self.match = self.shell.new_match()
                    self.match.visibility, self.match.clearing = self.visibility, self.clearing
        self._theme.value = self.shell.session.theme or ""
        self._repaint()

    def _repaint(self) -> None:
        self.match.use_theme(self.shell.session)
        self.match.animation.items.redraw()
        self.match.settle()

    def update(self, seconds: float) -> None:
        options = self.shell.session.options  # M, F11 and the config itself change them too
        self._language.value = options.language
        for name, toggle in self._toggles.items():
            toggle.value = getattr(options, name)
        super().update(seconds)
