"""A tap that was on its way when the page was redrawn does nothing."""

from tests.browser.hands import tap

# Clicks at the button's place, in the page itself, as soon as another has come there.
AIM = """(button) => {
  const box = button.getBoundingClientRect(), line = button.dataset.line;
  const at = { clientX: box.right - 4, clientY: box.top + 9, detail: 1, bubbles: true };
  new MutationObserver((_, watching) => {
    const there = document.elementFromPoint(at.clientX, at.clientY)?.closest("button");
    const other = there?.dataset.line ?? "";
    if (other.split(" ")[0] !== line.split(" ")[0] || other === line) return;
    watching.disconnect();
    there.dispatchEvent(new MouseEvent("click", at));
    window.landed = there.dataset.line;
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def landed_in_vain(server, page):
    page.wait_for_function("() => window.landed")
    page.wait_for_selector("body:not(.busy)")
    line = server.do("log --last 1")["result"]["entries"][0]["line"]
    return not line.startswith(("reveal", "attack")) and "moved just then" in page.content()


def test_a_reveal_never_lands_on_another_secret(serve, visit):
    server = serve("pulque", "sample", "note one --secret", "note two --secret")
    gm = visit(server.links["gm_url"])
    gm.get_by_role("button", name="Reveal").first.evaluate(AIM)
    server.do("note six --secret")
    assert landed_in_vain(server, gm)


def test_an_attack_never_lands_on_another_foe(serve, visit):
    server = serve("pulque", "sample", "monster Rat --hd 1 --hp 1 --count 3")
    ana = visit(server.links["join_url"], phone=True)
    tap(ana, "Ana")
    aimed = ana.get_by_role("button", name="Attack Rat 1")
    aimed.scroll_into_view_if_needed()
    aimed.evaluate(AIM)
    server.do("hurt 'Rat 1' 1")
    assert landed_in_vain(server, ana)
