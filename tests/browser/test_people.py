"""Friends, challenges, pushes and talk, in real browsers."""

import json

import pytest
from playwright.sync_api import expect

from game.models import Remark
from tests.browser import scenes
from tests.browser.hands import card, choose, on_table, play_to_the_end, status
from tests.browser.test_friends import join, make_table
from tests.browser.test_layout import violations
from tests.browser.tour import post, sign_up
from tests.inbox.service import PushService
from tests.server import Server
from tests.tables import arrange, game_at

# Chromium would ask its maker's service, so this stands in for that one step.
SUBSCRIBE = """(({ endpoint, ...keys }) => {
  const made = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe: async () => true };
  PushManager.prototype.subscribe = async () => ((localStorage.subscribed = 1), made);
  PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? made : null);
})(%s)"""
# Polling will not do: asked for its list, Chromium forgets a notification that is still on its way.
WATCH_NOTIFICATIONS = """() => {
  const show = registration.showNotification.bind(registration);
  self.notified = new Promise((resolve) => {
    registration.showNotification = (...given) => show(...given).then(resolve);
  });
}"""
COVERED = """(cover) => {
  const a = document.querySelector(cover).getBoundingClientRect();
  const seen = (b) => b.top > -2 && b.bottom < visualViewport.height + 2;
  const meets = (b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  const parts = [...document.querySelectorAll(".card.hand, .card.table, .card.bottom, #action")];
  return parts.filter((e) => meets(e.getBoundingClientRect()) || !seen(e.getBoundingClientRect())).map((e) => e.dataset.card ?? e.id);
}"""
SIZES = [(320, 568), (667, 375), (1366, 768), (390, 664)]


def friends(visit, **options):
    olya, kim = visit(), visit(**options)
    sign_up(olya, "Olya")
    sign_up(kim, "Kim")
    post(olya, "/players/kim/friend/")
    post(kim, "/players/olya/friend/")
    return olya, kim


@pytest.mark.parametrize("browser", ["whole"], indirect=True)
def test_a_challenge_reaches_a_closed_site_by_push_and_leads_to_a_finished_game(visit, tmp_path):
    with PushService() as service, Server(tmp_path, DURAK_PUSH_HOSTS=service.host) as site:
        olya = visit(at=site)
        kim = visit(at=site, locale="uk", service_workers="allow", permissions=["notifications"])
        phone = kim.context
        phone.add_init_script(SUBSCRIBE % json.dumps(service.subscription()))
        for page, name in ((olya, "Olya"), (kim, "Kim")):
            sign_up(page, name)
            page.goto("/people/")
        post(kim, "/language/", language="uk")
        expect(kim.locator(".push-off")).to_have_count(0)  # not before there is a reason
        olya.fill("[name=q]", "ki")
        olya.keyboard.press("Enter")
        olya.click("#found button")
        kim.click("[data-sort=request] .accept")
        kim.click(".push-off")
        expect(kim.locator("html")).to_have_attribute("data-push", "on")
        kim.goto("/robots.txt")  # which runs nothing, as when the site is closed

        olya.click("#friends .gold")
        choose(olya, deck=24)
        olya.check("[name=clock][value='0']")
        olya.click("main form > .gold")
        expect(olya.locator("#challenge")).to_be_visible()
        message = service.received.get(timeout=15)
        devtools, found = phone.new_cdp_session(kim), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda n: found.extend(n["registrations"])
        )
        devtools.send("ServiceWorker.enable")
        while not found:
            kim.wait_for_timeout(50)
        data = json.dumps({key: message[key] for key in ("title", "body", "url", "lang")})
        push = {"origin": site.url, "registrationId": found[0]["registrationId"], "data": data}
        (worker,) = phone.service_workers
        worker.evaluate(WATCH_NOTIFICATIONS)
        devtools.send("ServiceWorker.deliverPushMessage", push)
        worker.evaluate("self.notified")
        shown = """async () => (await (await navigator.serviceWorker.getRegistration())
            .getNotifications()).map((each) => [each.title, each.tag])"""
        ((title, address),) = kim.evaluate(shown)
        assert title == "Olya кидає вам виклик"

        kim.goto(address)
        kim.click("main form .gold")
        for page in (kim, olya):
            expect(page.locator(".card.hand")).to_have_count(6)
        play_to_the_end(olya, kim)
        assert {status(olya), status(kim)} in ({"won", "lost"}, {"drawn"})
        assert (service.messages(), kim.evaluate(shown)) == ([], [])
    assert "Traceback" not in site.log.read_text()


@pytest.mark.parametrize("sockets", [True, False])
def test_a_challenge_comes_to_the_table_covers_no_card_and_takes_one_tap(visit, sockets):
    olya, kim = friends(visit)
    if not sockets:
        kim.route_web_socket("**/ws/**", lambda socket: socket.close())
    table = scenes.six_pairs(kim).get_absolute_url()
    olya.goto(post(olya, "/players/kim/challenge/").headers["location"])
    expect(kim.locator("#calls")).to_contain_text("Olya challenges you")
    assert violations(kim) == violations(olya) == []
    for width, height in SIZES:
        kim.set_viewport_size({"width": width, "height": height})
        assert kim.evaluate(COVERED, "#calls") == [], width
    kim.click("#calls .decline")
    expect(olya.locator("h1")).to_have_text("Your challenge was declined.")
    expect(kim.locator("#calls .call")).to_have_count(0)
    assert kim.url.endswith(table)

    other_tab = kim.context.new_page()
    other_tab.goto("/rules/")
    olya.goto(post(olya, "/players/kim/challenge/").headers["location"])
    expect(other_tab.locator("[data-waits]")).to_have_text("1")
    kim.locator("#calls .accept").press("Enter")
    expect(olya.locator(".card.hand")).to_have_count(6)
    expect(other_tab.locator("[data-waits]")).to_be_hidden()


def test_talk_covers_no_card_with_the_keyboard_up_and_play_goes_on(visit):
    olya = visit(size=(390, 664))
    kim = join(visit(make_table(olya, 2)), "Kim")
    kim.click("#aside")
    kim.fill("#say input", "<b>hi</b> 🙂")
    kim.keyboard.press("Enter")
    expect(olya.locator("#aside")).to_have_attribute("data-ui-unread", "")
    olya.click("#action")
    expect(olya.locator(".card.hand")).to_have_count(6)
    arrange(game_at(olya.url), "7C 9S KS", "8C 9D AS")
    expect(olya.locator(".card.hand")).to_have_count(3)
    olya.click("#aside")
    expect(olya.locator("#talk-log")).to_have_text("Kim <b>hi</b> 🙂")
    assert violations(olya) == []
    for width, height in SIZES:
        olya.set_viewport_size({"width": width, "height": height})
        olya.wait_for_function(f"() => !({COVERED})('#talk').length")

    olya.fill("#say input", "half a thought")
    keyboard = "Object.defineProperty(visualViewport, 'height', { value: 340 })"
    olya.evaluate(f"{keyboard}; visualViewport.dispatchEvent(new Event('resize'))")
    assert olya.evaluate(COVERED, "#talk") == []
    assert olya.locator("#say").evaluate("form => form.getBoundingClientRect().bottom") <= 340
    card(olya, "7C").click()
    on_table(kim, "7C")
    expect(olya.locator("#say input")).to_have_value("half a thought")
    olya.click("#talk .report")
    expect(olya.locator("#notice")).to_contain_text("staff")
    assert Remark.objects.count() == 1


def test_an_iphones_owner_is_told_what_pushes_need(visit):
    page = visit()
    sign_up(page, "Olya")
    page.add_init_script("delete window.PushManager; navigator.standalone = false")
    page.goto("/settings/")
    expect(page.locator(".push-iphone")).to_contain_text("Add to Home Screen")
    expect(page.locator(".push-iphone")).to_be_visible()
    expect(page.locator(".push-off")).to_be_hidden()
