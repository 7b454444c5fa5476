from territory.rules.ownership import Cause, Owner, Patch, Step, find_owners

ALL = 0b1111


def owners(*changes, void=()):
    steps = [
        Step(number, number, cause, Patch("here", mask), before, after, number in void)
        for number, (cause, mask, before, after) in enumerate(changes)
    ]
    return find_owners(steps).owners["here"]


def test_land_is_with_its_last_taker_who_counts():
    thefts = (Cause.TAKEN, ALL, "", "ana"), (Cause.TAKEN, 0b0111, "ana", "x"), (Cause.TAKEN, 0b0011, "x", "y")
    assert owners(*thefts, void={1}) == {Owner("ana"): 0b1100, Owner("y"): 0b0011}
    assert owners(*thefts, void={2}) == {Owner("ana"): 0b1000, Owner("x"): 0b0111}
    assert owners(*thefts, void={1, 2}) == {Owner("ana"): ALL}


def test_a_thief_cannot_bring_land_to_a_clan_or_give_it_up():
    changes = (
        (Cause.TAKEN, ALL, "ana", "x"),
        (Cause.BROUGHT, ALL, "x", "clan"),
        (Cause.RETURNED, 0b0011, "clan", "x"),
        (Cause.RELEASED, 0b1100, "clan", ""),
    )
    assert owners(*changes) == {Owner("x"): 0b0011, Owner(""): 0b1100}
    assert owners(*changes, void={0}) == {Owner("ana"): ALL}


def test_land_that_a_clan_loses_and_takes_again_is_no_longer_brought():
    changes = (
        (Cause.BROUGHT, ALL, "ana", "clan"),
        (Cause.TAKEN, 0b0011, "clan", "x"),
        (Cause.TAKEN, 0b0001, "x", "clan"),
    )
    assert owners(*changes) == {Owner("clan", "ana"): 0b1100, Owner("x"): 0b0010, Owner("clan"): 0b0001}
    assert owners(*changes, void={1, 2}) == {Owner("clan", "ana"): ALL}
