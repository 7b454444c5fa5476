"""A leader's work on a phone, from the first sign-up to handing the clan over."""

from playwright.sync_api import expect

PASSWORD = "walk a long loop"
NAME = "<img src=x onerror=alert(1)>"


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")


def act_on(page, name, action):
    page.get_by_role("row", name=name).get_by_role("checkbox").check()
    page.get_by_label("Action:").select_option(label=action)
    press(page, "Go")


def test_a_leader_accepts_invites_expels_and_hands_over(new_page):
    leader, asker, guest = new_page(permissions=["clipboard-read", "clipboard-write"]), new_page(), new_page()

    leader.goto("/accounts/signup/?next=/clans")
    sign_up(leader, "lead_lena")
    press(leader, "Create a clan", "link")
    leader.get_by_label("Name:").fill(NAME)
    leader.get_by_label("Tag:").fill("LEAD")
    press(leader, "Create it and give it my land")
    expect(leader.get_by_role("heading", level=1)).to_have_text(f"[LEAD] {NAME}")

    asker.goto(leader.url)
    press(asker, "Ask to join", "link")
    asker.get_by_role("main").get_by_role("link", name="Sign up").click()
    sign_up(asker, "lead_asker")
    expect(asker.get_by_text("you get back the land that you brought")).to_be_visible()
    asker.get_by_label("A word to the leader").fill(NAME)
    press(asker, "Ask to join and give my land")
    expect(asker.get_by_text("is waiting for an answer")).to_be_visible()

    press(leader, "Manage the clan", "link")
    press(leader, "1 request to join", "link")
    expect(leader.get_by_role("row", name="lead_asker")).to_contain_text(NAME)
    press(leader, "Accept")
    expect(leader.get_by_text("Accepted: lead_asker.")).to_be_visible()
    asker.reload()
    expect(asker.get_by_role("link", name="Leave the clan")).to_be_visible()

    leader.goto("/admin/clans/invitation/add/")
    press(leader, "Save")
    expect(leader.get_by_role("link", name="Copy link", exact=True)).to_be_visible()
    leader.wait_for_load_state()
    assert leader.locator(".results").evaluate("(list) => list.scrollWidth <= list.clientWidth")
    press(leader, "Copy link", "link")
    expect(leader.get_by_role("link", name="Copied")).to_be_visible()
    guest.goto(leader.evaluate("navigator.clipboard.readText()"))
    guest.get_by_role("main").get_by_role("link", name="Sign up").click()
    sign_up(guest, "lead_guest")
    press(guest, "Join and give my land")
    expect(guest.get_by_text("Welcome to")).to_be_visible()

    leader.goto("/admin/clans/membership/")
    act_on(leader, "lead_asker", "Expel")
    press(leader, "Expel")
    expect(leader.get_by_text("Expelled: lead_asker.")).to_be_visible()
    asker.reload()
    expect(asker.get_by_text(f"You were expelled from [LEAD] {NAME}")).to_be_visible()

    act_on(leader, "lead_guest", "Hand the clan over")
    press(leader, "Hand over")
    expect(leader.get_by_text("The clan is now led by lead_guest.")).to_be_visible()
    leader.goto("/admin/")
    expect(leader.get_by_label("Password")).to_be_visible()
    guest.goto("/admin/")
    expect(guest.get_by_role("heading", name=f"[LEAD] {NAME}")).to_be_visible()
