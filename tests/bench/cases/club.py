"""One server carrying a club: many tables, polling macros, and idle connections."""

import time

import psutil

from bench.load import load, load_client, running_server, set_table

TABLES, IDLE_SECONDS = 500, 20


def run(report):
    with running_server() as server:
        tables = [set_table(server, "drama-table")[1] for _ in range(TABLES)]
        with load_client(server.port, tables, 30, warmUp=30, gap=1000) as timings:
            memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
        measure = f"{TABLES} tables of 7 seats, a command a second each"
        report(f"{measure}: median", timings.median, "ms")
        report(f"{measure}: p99", timings.p99, "ms", at_most=25)
        report(f"{measure}: memory", memory, "MB", at_most=400)

    with running_server() as server:
        table, tokens = set_table(server, "drama-table")
        watcher = table.invite().token
        alone = load(server.port, [tokens], 500, gap=10)
        polled = load(server.port, [tokens], 500, gap=10, pollers=100, poller=watcher)
        added = polled.median - alone.median
        report("100 macros polling 10 times a second: added to the median", added, "ms", at_most=1)

        process = psutil.Process(server.process.pid)
        with load_client(server.port, [tokens + [watcher] * 993], 2):
            process.cpu_percent()
            time.sleep(IDLE_SECONDS)
            report("Idle with 1,000 connections", process.cpu_percent(), "%", at_most=1)
