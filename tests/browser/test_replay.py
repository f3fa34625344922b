from playwright.sync_api import expect

from tests.browser.hands import card, on_table, sit_at, status
from tests.browser.test_layout import FAULTS, sizes

LOST_WIN = ["0 attack 7C", "1 defend 7C 8C", "0 pass"]


def test_a_replay_steps_plays_and_scrubs(visit):
    page = visit()
    game = sit_at(page, "7C 9S", "8C", moves=LOST_WIN)
    page.goto(f"{game.get_absolute_url()}replay/")
    expect(card(page, "8C")).to_have_count(0)
    page.click("#all-hands")
    expect(card(page, "8C")).to_be_visible()
    page.keyboard.press("ArrowRight")
    on_table(page, "7C")
    assert {size: found for size in sizes(page) if (found := page.evaluate(FAULTS))} == {}
    page.click("[data-open=moves]")
    page.click("[data-at='2']")
    expect(page.locator("#prompt")).to_contain_text("beaten by eight of clubs")
    page.fill("#scrubber", "0")
    expect(page.locator("#prompt")).to_have_text("The deal")
    page.click("#autoplay")
    expect(page.locator("#prompt")).to_have_text("The fool: You")
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")


def test_from_the_review_to_the_better_move_and_on_to_a_win(visit):
    page = visit()
    sit_at(page, "7C 9S", "8C", moves=LOST_WIN)
    page.click("#review")
    page.click(".moment", timeout=120_000)
    expect(page.locator("#advice")).to_contain_text("This lost a won game.")
    expect(page.locator(".card.advised")).to_have_attribute("data-card", "9S")
    page.click("#advice button")
    page.click("#aside")
    expect(page.locator("#advice")).to_contain_text("wins against any play")
    page.click(".card.advised")
    expect(page.locator("#prompt")).to_have_text("Your move: lead any card")
    expect(card(page, "9S")).to_have_count(0)
    card(page, "7C").click()
    expect(page.locator("#headline")).to_be_visible()
    assert status(page) == "won"
