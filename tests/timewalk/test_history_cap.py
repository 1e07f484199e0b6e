from random import Random

MEBIBYTE = 2**20


def test_a_large_world_keeps_only_the_checkpoints_that_fit_in_128_megabytes(create):
    world = create(modules=[])
    # Random hex packs to about half, so five checkpoints fit and six do not.
    world.person("hoarder", data=Random(1).randbytes(22 * MEBIBYTE).hex())
    world.prepare()
    for minute in range(1, 8):
        world.advance_to(minute)
        world.log("tick", "hoarder")
        world._engine.timeline.checkpoint()  # By itself the engine would rest between them.

    size = world.esper.size()
    assert size.snapshots == 5
    assert 110 * MEBIBYTE < size.bytes <= 128 * MEBIBYTE
    assert world.esper.earliest() == 0
