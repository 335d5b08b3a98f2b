"""Open panels are drawn again when something saved has changed, and only then."""


async def test_a_refused_change_is_not_announced(site):
    assert (await site.http.put("/api/teams", json={"name": "Owls"})).status_code == 200
    announced = site.hub.feed.value("saved")
    assert (await site.http.put("/api/teams", json={"name": ""})).is_client_error
    assert site.hub.feed.value("saved") == announced
    assert (await site.http.put("/api/teams", json={"name": "Elks"})).status_code == 200
    assert site.hub.feed.value("saved") == announced + 1
