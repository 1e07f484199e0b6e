# Compiled by mypyc.
"""Puts the mail of all hosts in one order and deals it out."""

from tyrell_mailbox.directory import Directory
from tyrell_mailbox.envelope import HAND_OVER, TO_ALL, WRITE, Envelope, sort_for_delivery


def deal(mail: list[Envelope], directory: Directory, hosts: int) -> list[list[Envelope]]:
    """One batch for each host. Letters follow the hand-overs made in the same round."""
    sort_for_delivery(mail)
    batches: list[list[Envelope]] = [[] for _ in range(hosts)]
    for envelope in mail:
        if envelope.kind in (WRITE, TO_ALL):
            for batch in batches:
                batch.append(envelope)
            continue
        host = directory.host_of(envelope.kind, envelope.to)
        if envelope.kind == HAND_OVER:
            directory.residents[envelope.subject] = host
        batches[host].append(envelope)
    return batches
