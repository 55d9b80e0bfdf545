from tests.helpers import RUNECALLER, give_army, url


def test_each_modifier_is_named(owner, army):
    warriors, tuskers = army.units.all()
    page = owner.get(
        "/odds/", {"a": army.slug, "a_unit": tuskers.pk, "b": army.slug, "b_unit": warriors.pk, "position": "uphill"}
    ).text
    said = (
        "Trample 1: +4.",
        "Cs 6 against Cs 5: 3+.",
        "Shock 2 +2.",
        "Enemy uphill −1.",
        "Lance +1.",
        "Steadfast cancels the +1",
    )
    assert [words for words in said if words not in page] == []


def test_a_stranger_needs_the_share_link(stranger, army):
    assert "Dwarf Tuskers</option>" not in stranger.get("/odds/", {"a": "orc-warhost", "b": army.slug}).text
    page = stranger.get("/odds/", {"a": "orc-warhost", "link": f"https://elsewhere/r/{army.share_token}/"}).text
    assert ("Dwarf Tuskers</option>" in page, army.slug in page) == (True, False)
    assert "That is not the read-only link" in stranger.get("/odds/", {"link": "nonsense here"}).text


def test_each_cell_of_the_grid_opens_the_same_fight(owner, army):
    for charging in ("", "a", "b"):
        grid = owner.get("/odds/armies/", {"a": army.slug, "b": "sample-wild-herds", "charging": charging}).context[
            "grid"
        ]
        cell = grid[1][1][2]
        ending = owner.get(f"/odds/?{cell.query}").context["ending"]
        assert ending["loses" if charging == "b" else "wins"] == cell.wins


def test_a_mages_chances(owner):
    army = give_army(owner, {**RUNECALLER, "items": ["Staff of Magus"]})
    for address in (f"/odds/magic/?a={army.slug}", url("odds:worth", army.units.get())):
        casting = owner.get(address).context["casting"]
        assert [round(216 * chance) for chance in casting["rows"][3][3]] == [0, 0, 10, 72]
        assert round(36 * {str(name): chance for name, chance in casting["scrolls"].items()}["Scroll of Order 2"]) == 15


def test_too_many_dice_or_units_get_a_message(owner):
    army = give_army(owner, *[{"race": "Elf", "stats": {"attacks": 99}}] * 26, lift_caps=True)
    assert "at most 200 a side" in owner.get("/odds/", {"a": army.slug}).text
    assert "at most 200 a side" in owner.get(url("odds:worth", army.units.first())).text
    assert "at most 25 different units" in owner.get("/odds/armies/", {"a": army.slug}).text
