import asyncio

HOUR = 3600


async def ledger(robot, mechanism, effect):
    """The local times of these rows."""
    query = "SELECT wall_s, lived_s FROM ledger WHERE mechanism = ? AND effect = ? ORDER BY id"
    rows = await robot.store.read(lambda db: db.execute(query, (mechanism, effect)).fetchall())
    return [
        f"{robot.time.local(wall_s):%d %H:%M}" if wall_s else round(lived_s / HOUR)
        for wall_s, lived_s in rows
    ]


async def counted(robot, mechanism, reason):
    await robot.store.flush()
    query = "SELECT total(count) FROM counters WHERE mechanism = ? AND reason = ?"
    return await robot.store.read(lambda db: db.execute(query, (mechanism, reason)).get)


async def hours(count):
    await asyncio.sleep(count * HOUR)
