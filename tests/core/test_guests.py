from armybuilder.core import guests


def test_each_page_renews_the_cookie_for_400_days(owner, army):
    value = owner.cookies[guests.COOKIE].value

    renewed = owner.get("/reference/").cookies[guests.COOKIE]

    assert renewed.value == value
    assert renewed["max-age"] == 400 * 24 * 60 * 60


def test_scripts_cannot_read_the_cookie(stranger):
    assert stranger.get("/").cookies[guests.COOKIE]["httponly"]


def test_the_cookie_itself_is_not_stored(owner, army):
    assert owner.cookies[guests.COOKIE].value not in army.owner.cookie_hash


def test_another_sites_frame_cannot_replace_the_cookie(stranger):
    response = stranger.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"})

    assert guests.COOKIE not in response.cookies
