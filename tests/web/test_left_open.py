"""A page that is left open says which campaign it was opened for."""

from tests.web.serving import serving_here


def test_a_page_acts_on_its_own_campaign_alone(tmp_path):
    def note(server, campaign):
        return server.request(
            "POST", f"/page/commands?campaign={campaign}", json={"line": "note x"}
        )

    with serving_here(tmp_path / "a.onemore") as one, serving_here(tmp_path / "b.onemore") as other:
        opened = one.table.campaign_id
        for server in (one, other):
            server.tap("begin", rules="pulque")
        assert (note(one, opened).status_code, note(other, opened).status_code) == (200, 409)
        assert "Note: x" not in other.state()["log"]
