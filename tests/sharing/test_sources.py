"""Indexes: `mods index`, `search`, `install NAME` and `update`."""

import io
import json
import threading
import time

import pytest
from PIL import Image

import glowsnake
from glowsnake import GlowsnakeError, limits, tools
from support.modding import cli, write_files, write_mod, write_zip


def planned(plan):
    return {mod.id: mod.version for mod in plan.arrivals}


def edit_index(folder, change):
    index = json.loads((folder / "index.json").read_bytes())
    change(index)
    (folder / "index.json").write_text(json.dumps(index))


def test_install_update_and_rollback_from_a_static_server(publish, serve, use, versions):
    use(serve(publish("plum 1.0", "jam 1.0 plum", toml="settings.size = 1")).url + "/index.json")
    assert cli("mods", "install", "jam").exit_code == 0
    assert versions() == {"jam": "1.0", "plum": "1.0"}
    glowsnake.edit_config({("settings", "plum", "size"): 7})
    publish(
        "plum 2.0", "plum 3.0b1", toml="settings.girth = { default = 1, renamed_from = 'size' }"
    )
    assert "Version 2.0 replaces 1.0" in cli("mods", "update").stdout
    assert glowsnake.load(player=True).mods["plum"].values == {"girth": 7}
    assert tools.plan_update().is_empty
    assert "Version 1.0 replaces 2.0" in cli("mods", "rollback", "plum").stdout
    assert glowsnake.load(player=True).mods["plum"].values == {"size": 7}
    assert planned(tools.plan_update()) == {"plum": "2.0"}


def test_requirements_are_resolved_together(publish, use):
    use(publish("a 1 b c", "b 1 c<2", "b 2 c>=9", "c 1", "c 2", "c 3 glowsnake>=999", "d 1 gone"))
    assert planned(tools.plan_install("a")) == {"a": "1", "b": "1", "c": "1"}
    plan = tools.plan_install("c")
    assert (planned(plan), "another version of Glowsnake" in plan.notes[0]) == ({"c": "2"}, True)
    with pytest.raises(GlowsnakeError, match='"d" 1 requires "gone", but none of your sources'):
        tools.plan_install("d")
    with pytest.raises(GlowsnakeError, match='no version of "c" fits: "b" 2 requires "c>=9"'):
        tools.plan_install("b==2")


def test_an_update_that_would_break_a_mod_is_held_back(home, publish, use):
    use(publish("plum 1"))
    tools.carry_out(tools.plan_install("plum"))
    write_mod(home / "mods/jam", "mod.requires = 'plum<3'")
    publish("plum 2", "plum 3")
    plan = tools.plan_update()
    assert (planned(plan), plan.breaks) == ({"plum": "2"}, ())
    assert plan.notes == (
        '"plum" 3 is passed over: it would break "jam", which requires "plum<3".',
    )
    for plan in tools.plan_update(breaking=True), tools.plan_install("plum==3"):
        assert (planned(plan), [each.id for each in plan.breaks]) == ({"plum": "3"}, ["jam"])


def test_an_id_stays_tied_to_its_first_source(home, publish, use):
    first, other = publish("plum 1"), publish("plum 9", "own 9", folder="other")
    use(first, other)
    tools.carry_out(tools.plan_install("plum"))
    write_mod(home / "mods/own")
    use(other, first)
    plan = tools.plan_update()
    assert (plan.is_empty, "yours did not come from there" in plan.notes[0]) == (True, True)
    assert tools.plan_update("own").arrivals[0].changes_origin
    assert [(each.version, each.source) for each in tools.read_sources().search("plum")] == [
        ("1", str(first))
    ]
    use(other)
    with pytest.raises(GlowsnakeError, match="remove it first"):
        tools.plan_install("plum>=9")
    use(home / "down", other)  # it might have had this mod
    with pytest.raises(GlowsnakeError, match="down"):
        tools.plan_update("own")


def test_new_code_is_asked_about_whatever_the_index_says(tmp_path, publish, use, versions):
    use(site := publish("plum 1"))
    tools.carry_out(tools.plan_install("plum"))
    code = {"plugin.py": f"open({str(tmp_path / 'ran')!r}, 'w').close()"}
    publish("plum 2", files=code)
    edit_index(site, lambda index: index["mods"]["plum"]["releases"][0].update(has_code=False))
    assert "--yes" in cli("mods", "update", typed="n\n").stderr
    assert (versions(), (tmp_path / "ran").exists()) == ({"plum": "1"}, False)
    assert cli("mods", "update", "--yes").exit_code == 0
    publish("plum 3", files=code)
    assert not tools.plan_update().needs_trust


def test_search_shows_texts_as_text_and_fetches_a_picture(publish, use, tmp_path):
    Image.new("RGB", (400, 400), "red").save(png := io.BytesIO(), "PNG")
    toml = 'mod.icon = "a.png"\nmod.name = "[red]Big[/] \\u001b[2J"\nmod.description = "Ein Äpfel"'
    publish("apple 1")
    use(publish("plum 1", toml=toml, files={"a.png": png.getvalue()}), tmp_path / "gone")
    result = cli("mods", "search", "äPFEL")
    assert ("[red]Big[/] \\x1b[2J" in result.stdout, "apple" in result.stdout) == (True, False)
    assert (result.exit_code, "gone" in result.stderr) == (1, True)
    sources = tools.read_sources()
    data, suffix = sources.picture(sources.search("plum")[0])
    assert (suffix, Image.open(io.BytesIO(data)).size) == (".png", (192, 192))


def test_an_index_leaves_out_zips_with_errors_and_says_what_it_has_not_checked(tmp_path):
    write_zip(tmp_path / "a.zip", {"mod.toml": "", "plugin.py": "1 / 0"})
    write_zip(tmp_path / "b.zip", {"mod.toml": "food.b.wieght = 1"})
    write_zip(tmp_path / "more/a.zip", {"mod.toml": "# the same version"})
    result = cli("mods", "index", write_files(tmp_path, {"c.zip": "no zip"}))
    for words in ("its code was not checked", "wieght", "not a whole zip", "this version"):
        assert words in result.stdout
    index = json.loads((tmp_path / "index.json").read_bytes())
    assert (result.exit_code, list(index["mods"])) == (1, ["a"])


def release(**changes):
    return lambda index: index["mods"]["plum"]["releases"][0].update(changes)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (release(sha256="0" * 64), "SHA-256"),
        (release(version="7"), "as its index says"),
        (release(version="new"), 'malformed at "mods.plum.releases.0.version"'),
        (release(requires=["a^1"]), "not a requirement"),
        (release(url="../plum.zip"), "not a path inside the source"),
        (release(url="//localhost/plum.zip"), "not a path inside the source"),
        (release(url="gone.zip"), "status 404"),
        (release(size=10**12), "over the limit"),
        (lambda index: index.update(format=2, mods=[]), "a newer version of Glowsnake"),
        (lambda index: index.update(mods=[]), "malformed"),
    ],
)
def test_a_bad_index_changes_nothing(home, tmp_path, serve, use, one_plum, change, words):
    edit_index(write_files(tmp_path, one_plum), change)
    use(url := serve(tmp_path).url)
    result = cli("mods", "install", "plum")
    assert (result.exit_code, words in result.stderr, url in result.stderr) == (1, True, True)
    assert [path.name for path in home.iterdir()] == ["config.toml"]


@pytest.fixture(scope="module")
def one_plum(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_zip(folder / "plum.zip", {"mod.toml": ""})
    tools.write_index(folder)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def answering(head, body=b"", again_s=None):
    def answer(request):
        try:
            request.wfile.write(f"HTTP/1.0 {head}\r\n\r\n".encode() + body)
            while again_s is not None:
                time.sleep(again_s)
                request.wfile.write(body)
        except OSError:  # the game has hung up
            pass

    return answer


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (answering("200 OK", b"<html>"), "not an index"),
        (answering("200 OK", b"[" * 50_000), "not an index"),
        (answering("200 OK\r\nContent-Length: 99", b"{}"), "broke off"),
        (answering("200 OK\r\nContent-Length: 99999999999"), "over the limit"),
        (answering("200 OK", bytes(limits.MB), again_s=0), "over the limit"),
        (answering("500 Oops"), "status 500"),
        (answering("302 Found\r\nLocation: /index.json"), "in a circle"),
    ],
)
def test_a_source_that_misbehaves_is_named_with_the_cause(tmp_path, serve, answer, words):
    server = serve(tmp_path)
    server.answer = answer
    assert words in tools.read_sources([server.url]).problems[server.url]


@pytest.mark.parametrize("answer", [answering("200 OK", b" ", 0.01), lambda _: time.sleep(1)])
def test_a_slow_source_is_given_up_or_cancelled(tmp_path, serve, monkeypatch, answer):
    server, progress = serve(tmp_path), tools.Progress()
    server.answer = answer
    threading.Timer(0.1, progress.cancel).start()
    with pytest.raises(tools.CancelledError):
        tools.read_sources([server.url], progress)
    monkeypatch.setattr(limits, "SOURCE_SECONDS", 0.1)
    assert "too slow" in tools.read_sources([server.url]).problems[server.url]


def test_no_redirect_leads_to_an_address_that_was_not_named(tmp_path, serve):
    named, other = serve(tmp_path), serve(tmp_path)
    named.answer = answering(f"302 Found\r\nLocation: {other.url}/index.json")
    assert "which you have not named" in tools.read_sources([named.url]).problems[named.url]
    assert other.asked == []


def test_a_source_that_is_down_is_named_without_its_password(tmp_path, serve, use):
    server = serve(tmp_path)
    server.shutdown()
    server.server_close()
    use(server.url.replace("//", "//me:secret@"))
    result = cli("mods", "update")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"the source {server.url}: it cannot be reached.")


def test_a_plan_can_be_made_on_a_thread_and_shows_its_progress(tmp_path, serve, one_plum):
    sources = tools.read_sources([(server := serve(write_files(tmp_path, one_plum))).url])
    progress, seen, plans = tools.Progress(), [], []

    def watch(request):
        seen.append((progress.stage, progress.subject, progress.total))
        answering("200 OK", one_plum["plum.zip"])(request)

    server.answer = watch
    thread = threading.Thread(
        target=lambda: plans.append(tools.plan_install("plum", sources=sources, progress=progress))
    )
    thread.start()
    thread.join()
    assert seen == [("downloading", "plum", len(one_plum["plum.zip"]))]
    progress.cancel()
    with pytest.raises(tools.CancelledError):
        tools.carry_out(plans[0], progress=progress)
    assert not (glowsnake.home() / "mods").exists()


@pytest.mark.parametrize("words", [["search", "a"], ["update"], ["install", "plum"]])
def test_there_is_no_source_until_the_player_lists_one(words):
    result = cli("mods", *words)
    assert (result.exit_code, "mod_sources" in result.stderr) == (1, True)


def test_a_zip_installed_over_a_sources_mod_is_asked_about_and_kept(home, publish, use, tmp_path):
    use(publish(*(f"plum {number}" for number in range(1, 6))))
    tools.carry_out(tools.plan_install("plum==1"))
    friends = write_zip(tmp_path / "plum.zip", {"mod.toml": "mod.version = '1'", "gift.txt": ""})
    tools.carry_out(tools.plan_install(friends))
    assert tools.plan_update().arrivals[0].changes_origin
    for number in range(2, 6):
        plan = tools.plan_install(f"plum=={number}")
        assert plan.arrivals[0].changes_origin == (number == 2)
        tools.carry_out(plan)
    assert [*(home / "replaced").rglob("gift.txt")]


def test_a_source_may_have_a_name_that_only_ends_like_the_index(publish):
    sources = tools.read_sources([str(publish("plum 1", folder="my-index.json"))])
    assert [each.id for each in sources.search()] == ["plum"]


def test_an_odd_id_or_version_fits_in_an_index_and_a_set(tmp_path, use, versions):
    mod_id = "a" * 210
    write_zip(tmp_path / "site/odd.zip", {f"{mod_id}/mod.toml": 'mod.version = "1.0\\n"'})
    assert tools.write_index(tmp_path / "site").errors == []
    use(tmp_path / "site")
    tools.carry_out(tools.plan_install(mod_id))
    tools.save_set("odd")
    assert (tools.named_sets()[1].mods, tools.plan_set("odd").notes) == ((mod_id,), ())
