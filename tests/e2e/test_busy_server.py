"""The map page when the server is short of time."""

import json

import psycopg
from playwright.sync_api import expect

from tests.support.stack import wait_for

from .phones import Phone, founder


def test_a_move_that_waits_in_the_queue_is_shown_once_it_is_played(new_page, stack):
    ida = founder(new_page, "patient_ida", (57.7089, 11.9746), world="triangles")
    with psycopg.connect(stack.database_url) as database:
        database.execute("LOCK territory_playedcommand IN SHARE MODE")
        with ida.page.expect_response(lambda answer: answer.url.endswith("/moves") and answer.status == 202):
            ida.press("Set P1")
        ida.was_told("Your move is saved")
    expect(ida.button("Set P2")).to_be_enabled()
    assert len(ida.me()["draft"]) == 1


def advise_a_pause(socket):
    """As a server with 3,000 sockets does."""

    def pass_on(text):
        message = json.loads(text)
        socket.send(json.dumps(message | {"estimate_every_s": 300}) if message["type"] == "view" else text)

    socket.connect_to_server().on_message(pass_on)


def test_in_a_crowd_an_estimate_is_asked_for_seldom_and_hidden_once_it_is_old(new_page):
    origin, asked = (56.1629, 10.2039), []
    page = new_page(at=origin, service_workers="block")
    page.route_web_socket("**/ws/worlds/*", advise_a_pause)
    page.on("response", lambda answer: answer.url.endswith("/outings/open") and asked.append(answer))
    jon = Phone(page, origin, ago=900).sign_up("crowded_jon")

    jon.press("Start", then="Finish")
    jon.run((0, 700), (700, 700), (700, 0), (0, 0))
    wait_for(lambda: not jon.saved_fixes() and asked, what="the positions to be sent, and a first estimate")
    jon.put_clock_ahead(310)
    expect(jon.hint).to_contain_text("Finish now")
    assert len(asked) == 2
    jon.put_clock_ahead(430)
    expect(jon.hint).not_to_contain_text("Finish now")
    assert len(asked) == 2
