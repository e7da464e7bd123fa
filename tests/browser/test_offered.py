"""What a panel offers, so that nobody has to type it or look it up."""

from playwright.sync_api import expect

from tests.browser.hands import tap, told
from tests.browser.test_access import check

STATS = "cha=9,con=9,dex=9,int=9,str=9,wis=9"
ANA = f"add Ana --class daykeeper --stats {STATS}"


def test_a_rooms_treasure_is_put_out_without_typing(serve, visit):
    text = "Dust. The chest holds a *jade* bird, 50gp, a horn, 30gp. It is locked."
    server = serve("attrition", ANA, f"room set 1 --text '{text}'", "enter 1")
    gm = visit(server.links["gm_url"])
    tap(gm, "More", "Loot", "From the room")
    expect(gm.locator(".understood-loot")).to_contain_text("Jade bird treasure · worth 50")
    check(gm)
    tap(gm, "Put it out")
    told(gm, "Loot gains Jade bird and Horn")


def test_a_spell_is_chosen_by_what_it_does(serve, visit):
    server = serve("attrition", "pack use starter", ANA)
    phone = visit(server.links["join_url"], phone=True)
    tap(phone, "Ana")
    expect(phone.locator("main")).not_to_contain_text("Magic dice")
    phone.get_by_role("button", name="1 empty", exact=True).click()
    phone.get_by_text("this table's spells").click()
    check(phone)
    phone.get_by_role("button", name="A flake of black glass").click()
    told(phone, "Ana learns Obsidian Dart")


def test_the_fight_says_when_it_waits_on_the_gm(serve, visit):
    server = serve("attrition", ANA, "add Bo", "monster Orc --hd 1", "round", "pass Orc")
    server.do("hurt Ana 9")
    expect(visit(server.links["gm_url"]).locator("main")).to_contain_text("Waiting on you")
