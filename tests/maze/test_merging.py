from dataclasses import replace

from knobel import maze

from helpers.maze_pictures import pictured
from helpers.screenshots import draw_module, png, scaled

ONE, TWO = maze.generate(count=2, seed=11)


def test_the_command_adds_a_walk_that_is_upside_down(cli, tmp_path):
    overview, walk = tmp_path / "overview.png", tmp_path / "walk.png"
    overview.write_bytes(png(scaled(draw_module(ONE), 400)))
    walk.write_bytes(png(scaled(draw_module(ONE, phase="red"), 400)[::-1, ::-1]))
    names = pictured(ONE, "overview")[1]
    run = cli("maze solve --json --serial", ONE.serial, overview, "--add", walk)
    assert (run.record["route"], run.err) == ([names[it] for it in maze.solve(ONE).route], "")
    other = cli("maze solve - --add", walk, stdin=cli("maze generate --seed 1").out)
    assert other.status == 2
    assert "not a screenshot of the same module" in other.err


def test_another_module_is_not_merged_even_with_the_same_contacts():
    overview = pictured(ONE, "overview")[0]
    assert maze.merge(overview, pictured(TWO, "walking")[0]) is None
    squeezed = [[(x * x, y) for x, y in polygon] for polygon in ONE.layout.polygons]
    alike = replace(ONE, layout=maze.Layout.from_polygons(squeezed))
    assert maze.merge(overview, pictured(alike, "walking")[0]) is None


def test_the_picture_with_more_keys_taken_is_the_later_one():
    walk, names = pictured(ONE, "walking")
    later = pictured(ONE, "walking", collected=1, player=ONE.keys[0])[0]
    for merged in (maze.merge(walk, later), maze.merge(later, walk)):
        assert (merged.player_start, merged.keys_taken) == (names[ONE.keys[0]], 1)
    after_a_strike = pictured(ONE, "overview", collected=1)[0]
    assert maze.merge(walk, after_a_strike).player_start is None
