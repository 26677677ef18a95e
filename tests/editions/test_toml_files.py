import pytest

from sfsim.bots.catalogue import load_bot
from sfsim.editions.folder import load_edition
from sfsim.editions.toml_files import read_toml
from sfsim.editions.variants import resolve_edition
from sfsim.errors import InputError

CLEAN = 'name = "Café rules"\ncars = 18\nsouvenir_placement = "random"\nseat_points = [0, -1]\n'


@pytest.fixture
def saved(tmp_path):
    def write(content):
        path = tmp_path / "file.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN.replace('= "', "= “").replace('"', "”").replace("-", "−"),
        CLEAN.replace(" = ", "\u00a0=\u00a0"),
        CLEAN.replace(" = ", ": "),
        CLEAN.replace('"', "").replace("random", "Random  # for now"),
        CLEAN.replace("souvenir_placement", "Souvenir placement").replace("cars", "CARS"),
        CLEAN.replace("[0, -1]", "0, -1"),
        f"```toml\n{CLEAN}```\n",
    ],
)
def test_a_variant_as_people_type_it(saved, content):
    expected = {"cars": 18, "souvenir_placement": "random", "seat_points": [0, -1]}
    assert resolve_edition(variant=saved(content)) == load_edition().with_rules(expected)


def test_a_bot_file_gets_the_same_tolerance(saved):
    bot = load_bot(saved("Name = “Café”\r\nLike = Planner\r\n".encode("utf-16")), load_edition(), 2)
    assert (bot.name, bot.policy) == ("Café", "planner")


def test_pythons_true_is_true(saved):
    assert read_toml(saved("remove = True")) == {"remove": True}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('cars = 18\nname = "Open', 'line 2: cannot read `name = "Open`'),
        ("cars = 18\ncars = 19", "line 2.*each key once"),
        ("cars = 18\nCars = 19", "both 'cars' and 'Cars'"),
        ("cars 18", "line 1"),
        ("seat_points = [0, 1", "Close every quote and bracket"),
        ("cars = " + "9" * 5000, "too large"),
        ("cars = " + "[" * 5000, "too large"),
        ("cars = 0x" + "f" * 5000, "too large"),
        ("a." * 20_000 + "a = 1", "too large"),
        ('name = """a""""\n' + '"a".' * 9000 + "a = 1", "too large"),
        ("['a' . " + '"\\"" . ' * 5000 + "a]", "too large"),
        ("rules = { " + "“a”." * 5000 + "a = 1 }", "too large"),
        ("a" + " " * 200_000 + "b", "line 1"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_with_no_sure_meaning_is_refused(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_toml(saved(content))


def test_a_file_of_unknown_keys_is_not_searched_to_its_end(saved):
    with pytest.raises(InputError) as refusal:
        resolve_edition(variant=saved("".join(f"key{n} = 1\n" for n in range(5000))))
    assert str(refusal.value).count("Unknown rule key") == 20
