"""A Shard: one of several disjoint parts of a search."""

from wordsworth.errors import InputError
from wordsworth.validation import whole_number

Shard = tuple[int, int]  # this part, from 1, of so many
WHOLE: Shard = (1, 1)


def checked_shard(shard: Shard | None) -> Shard:
    if shard is None:
        return WHOLE
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise InputError(f"`shard` must be (part, parts), not {shard!r}")
    shards = whole_number("the number of shards", shard[1], 1)
    return whole_number("the shard", shard[0], 1, shards), shards
