"""Which worker runs which region."""


def share_out(sizes: dict[str, int], workers: int) -> dict[str, int]:
    """A worker, counted from 1, for each region: unbroken runs of about equal total size.

    Regions declared one after another are usually neighbours, so runs keep most mail local.
    """
    total = sum(size + 1 for size in sizes.values())
    posts: dict[str, int] = {}
    before = 0
    for region, size in sizes.items():
        middle = before + (size + 1) / 2
        posts[region] = int(middle * workers / total) + 1
        before += size + 1
    return posts
