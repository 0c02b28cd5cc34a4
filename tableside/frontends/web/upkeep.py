"""Following the machine from one network to the next, and retrying a save that failed."""

import asyncio
from collections.abc import Callable

from tableside.core.loop import Loop
from tableside.core.table import Table
from tableside.frontends.web.invitation import Invitation
from tableside.frontends.web.phones_task import how_to_pair
from tableside.frontends.web.portal import Portal

ROUND_SECONDS = 2.0


async def keep_up(
    loop: Loop, invitation: Invitation, portal: Portal, protocol: Callable[[], asyncio.Protocol]
) -> None:
    def announce(table: Table) -> None:
        if not (table.in_menu or table.setup_task):
            table.announce(*how_to_pair(invitation))

    try:
        while True:
            if invitation.look_up_hosts() and invitation.reachable:
                invitation.log_code()
                loop.ask(announce)
            await portal.follow(protocol)
            if invitation.pairings.unsaved:
                await asyncio.to_thread(invitation.pairings.save)
            await asyncio.sleep(ROUND_SECONDS)
    finally:
        portal.close()
