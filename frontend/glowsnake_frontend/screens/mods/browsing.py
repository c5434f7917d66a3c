"""Lists what the player's sources offer. All that is slow happens on other threads."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from glowsnake import GlowsnakeError, tools
from glowsnake_frontend.render.colors import WHITE
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.mods.changing import change_mods
from glowsnake_frontend.screens.mods.mod_details import divide_for_details, draw_details
from glowsnake_frontend.screens.mods.own_mods import update
from glowsnake_frontend.screens.mods.plan_rows import version_words
from glowsnake_frontend.screens.mods.sources import SourcesScreen
from glowsnake_frontend.screens.mods.steps import Job, ProgressRow, line, warning
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_content, tr_count
from glowsnake_frontend.text.wording import sentence, shortened
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Remark, Row
from glowsnake_frontend.ui.controls.text_field import TextField
from glowsnake_frontend.ui.layouts import Area
from glowsnake_frontend.ui.painter import Painter

_MOST_LISTED = 200


class _ListingRow(Button):
    def __init__(self, listing: tools.Listing, take: partial[None]) -> None:
        if listing.has_update:
            note = tr("Update")
        else:
            note = tr("Installed") if listing.installed_version else version_words(listing.version)
        super().__init__(listing.name, take, value=note)
        self.listing, self.icon = listing, listing.icon or "puzzle"
        self.picture = f"{listing.id}:{listing.source} {listing.version}"
        """The key of its picture, once that has been fetched."""


class BrowseScreen(FormScreen):
    width = 1000
    most_rows = 10

    def __init__(self, shell: Shell) -> None:
        buttons = [
            back_from(shell),
            Choice(tr("Sources"), self._edit_sources),
            Choice(tr("Update all"), self._update_all),
        ]
        self._find = TextField(tr("Find"), placeholder=tr("Type a name"), longest=100)
        self._find.icon = "search"
        super().__init__(shell, tr("Get mods"), [self._find], buttons)
        self._listed: tuple[str, ...] | None = None
        """The sources that have been read, or are being read."""
        self._sources: tools.Sources | None = None
        self._reading: Job[tools.Sources] | None = None
        self._search: Job[list[tools.Listing]] | None = None
        self._searched_for: object = None
        self._picture: tuple[str, Job[tuple[bytes, str]]] | None = None
        self._asked_for: set[str] = set()
        self._rows: list[_ListingRow] = []

    @property
    def still(self) -> bool:
        return super().still and not (self._reading or self._search or self._picture)

    def on_leave(self) -> None:
        if self._reading:
            self._reading.progress.cancel()
            self._reading = self._listed = None

    def update(self, seconds: float) -> None:
        if self._listed != tuple(self.shell.session.options.mod_sources):
            self._read()
        try:
            self._follow_reading()
            self._follow_search()
        except GlowsnakeError as error:
            self._show([warning(sentence(tr_content(str(error)))), self._retry_button()])
        self._follow_pictures()
        super().update(seconds)

    def _show(self, rows: list[Row]) -> None:
        self._rows = [row for row in rows if isinstance(row, _ListingRow)]
        self.form.set_rows([self._find, *rows])

    def _edit_sources(self) -> None:
        self.shell.show(SourcesScreen(self.shell))

    def _update_all(self) -> None:
        if self._listed:
            update(self.shell, sources=self._sources)
        else:
            self._edit_sources()

    def _read(self) -> None:
        self.on_leave()
        self._listed = listed = tuple(self.shell.session.options.mod_sources)
        self._sources = self._search = self._searched_for = None
        self._asked_for.clear()
        if listed:
            self._reading = Job(partial(tools.read_sources, listed))
            self._show([ProgressRow(self._reading.progress), Button(tr("Cancel"), self._cancel)])
            return
        about = tr("A source is a web address or a folder that offers mods. You have none yet.")
        add = Button(tr("Add a source"), self._edit_sources)
        add.icon = "plus"
        self._show([line(about), add])
        self.form.move_focus(self.form.rows.index(add), quietly=True)

    def _cancel(self) -> None:
        if reading := self._reading:
            reading.progress.cancel()
            self._reading = None
            self._show([self._retry_button()])

    def _retry_button(self) -> Row:
        button = Button(tr("Try it again"), self._read)
        button.icon = "refresh-cw"
        return button

    def _follow_reading(self) -> None:
        if (reading := self._reading) and reading.outcome.done():
            self._reading = None
            self._sources = reading.outcome.result()

    def _follow_search(self) -> None:
        """One search at a time. What is typed meanwhile is searched for next."""
        if not (sources := self._sources):
            return
        if (search := self._search) and search.outcome.done():
            self._search = None
            self._show(list(self._found(sources, search.outcome.result())))
        words, catalog = self._find.value, self.shell.session.catalog
        if not self._search and self._searched_for != (words, catalog):
            self._searched_for = words, catalog
            self._search = Job(lambda _: sources.search(words))

    def _found(self, sources: tools.Sources, listings: list[tools.Listing]) -> Iterator[Row]:
        for problem in sources.problems.values():
            yield warning(sentence(tr_content(problem)))
        if sources.problems:
            yield self._retry_button()
        for listing in sorted(listings, key=lambda each: not each.has_update)[:_MOST_LISTED]:
            yield _ListingRow(listing, partial(self._take, listing))
        if (more := len(listings) - _MOST_LISTED) > 0:
            words = tr_count(
                "And {count} more. Type a name to find it.",
                "And {count} more. Type a name to find them.",
                more,
            )
            yield Remark(words, centred=True)
        elif not listings and self._find.value:
            yield Remark(tr("Nothing has such a name."), centred=True)

    def _take(self, listing: tools.Listing) -> None:
        sources = self._sources
        if listing.has_update:
            update(self.shell, listing.id, sources=sources)
            return

        def plan(progress: tools.Progress) -> tools.ModPlan:
            return tools.plan_install(listing.id, sources=sources, progress=progress)

        change_mods(self.shell, tr("Install"), plan)

    def _follow_pictures(self) -> None:
        """They are fetched one at a time, for the rows in sight."""
        pictures, sources = self.shell.fetched_pictures, self._sources
        if self._picture and self._picture[1].outcome.done():
            (key, job), self._picture = self._picture, None
            with suppress(GlowsnakeError):  # the mod keeps its plain icon
                pictures[key] = job.outcome.result()[0]
        for row in self._rows:
            is_wanted = row.listing.has_picture and row.picture not in self._asked_for
            if row.picture in pictures:
                row.icon, row.color = row.picture, WHITE
            elif sources and is_wanted and row.box[2] and not self._picture:
                self._asked_for.add(row.picture)
                self._picture = row.picture, Job(partial(sources.picture, row.listing))

    def divide(self, page: Area) -> tuple[Area, Area]:
        return divide_for_details(page)

    def draw_more(self, paint: Painter, area: Area) -> None:
        if isinstance(row := self.form.row, _ListingRow):
            listing, look = row.listing, (row.icon or "", row.color or paint.accent)
            words = listing.name, shortened(listing.description, 400)
            draw_details(paint, area, look, words, list(_facts(listing)))
        else:
            about = tr("Choose a mod to see what is in it. You are asked before it is installed.")
            draw_details(paint, area, ("download", paint.accent), (tr("Get mods"), about), [])


def _facts(listing: tools.Listing) -> Iterator[tuple[str, str]]:
    if not listing.suits_game:
        yield "info", tr("It is for another version of Glowsnake.")
    if listing.has_code:
        yield "shield-alert", tr("It has code. You are asked before that runs.")
    if listing.has_update:
        old = str(listing.installed_version)
        yield "tag", tr("From version {old} to {new}", old=old, new=listing.version)
    elif version := version_words(listing.version):
        yield "tag", version
    if listing.authors:
        yield "user", tr("By {authors}", authors=shortened(", ".join(listing.authors), 200))
    yield "download", tr("{number} KB", number=max(round(listing.size / 1000), 1))
    yield "globe", listing.source
