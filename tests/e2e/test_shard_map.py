"""The admin's map of shards, while a shard falls behind and catches up."""

import psycopg
from playwright.sync_api import expect

from territory.shards.locks import shard_key

from .phones import call, sign_up

IN_SHARD_5 = {"lat": 1, "lng": 15}


def test_the_map_follows_a_shards_backlog(stack, new_page):
    page = sign_up(new_page(), "watchman")
    with psycopg.connect(stack.database_url, autocommit=True) as database:
        database.execute(
            "UPDATE players_player SET is_staff = true, is_superuser = true WHERE username = 'watchman'"
        )
        page.goto("/admin/shards/shardmap/")
        expect(page.locator("#map canvas").first).to_be_attached()
        ((world_id,),) = database.execute("SELECT id FROM territory_world WHERE slug = 'practice'")
        database.execute("SELECT pg_advisory_lock(%s)", [shard_key(world_id, 5)])
        call(page, "POST", "worlds/practice/moves", do="jump", **IN_SHARD_5)
        expect(page.locator("#map .behind")).to_contain_text("Shard 5: ")
        expect(page.locator("tr.behind[data-shard='5']")).to_be_visible()
    expect(page.locator(".behind")).to_have_count(0)
