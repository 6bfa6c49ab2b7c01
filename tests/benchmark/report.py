"""The results as Markdown tables, each figure beside its target."""

# A frame "costs the same" on the largest map if it meets the target or is within this factor of the campaign's.
SAME = 1.25
GROWTH = 12

# Key, title, the campaign's target, and what the tenfold map is held to.
_ROWS = (
    ("start", "Command to a usable window", 2000, GROWTH),
    ("load", "Reading the file and setting up, alone", None, GROWTH),
    ("pan warm 100%", "Pan frame at 100% zoom, warm, p95", 10, SAME),
    ("pan cold 100%", "Pan frame at 100% zoom, cold, p95", 25, SAME),
    ("pan warm 40%", "Pan frame at 40% zoom, warm, p95", 10, SAME),
    ("pan cold 40%", "Pan frame at 40% zoom, cold, p95", 25, SAME),
    ("pan warm 100% late", "Pan frame over trails and the supply overlay, warm, p95", 10, SAME),
    ("pan cold 100% late", "Pan frame over trails and the supply overlay, cold, p95", 25, SAME),
    ("zoom", "Zoom step, worst", 40, SAME),
    ("sharp", "Zoom step until sharp, p95", None, None),
    ("pick up", "Pick up until the reach is lit, p95", 16, SAME),
    ("pick up unannounced", "The same, pressed with no pointing first", 16, SAME),
    ("target tag", "A target's tag under a drag, p95", 16, SAME),
    ("drop", "Drop until repainted, p95", 30, None),
    ("commanded drop", "The same in the Soviet Motorized phase", 30, None),
    ("undo", "Undo until repainted, p95", 30, None),
    ("brush", "Brush stroke until repainted, p95", 30, None),
    ("pen", "River or road stroke until repainted, p95", 30, None),
    ("undo stroke", "Undoing a stroke until repainted, p95", 30, None),
    ("first supply", "Supply for every unit, first in a game", 150, GROWTH),
    ("supply", "Supply for every unit, later", 150, GROWTH),
    ("memory", "Peak memory", 400, None),
)
_SMOLENSK_START = 1000
_TITLES = {"smolensk": "`smolensk`", "campaign": "Campaign", "europa": "Europa campaign", "tenfold": "Tenfold"}


def window_table(files):
    """`files` has the figures of each file that was measured."""
    rows = [("", *(_TITLES[name] for name in files), "Campaign's target")]
    for key, title, target, factor in _ROWS:
        unit, cells = _unit(key), []
        for name, figures in files.items():
            if key not in figures:
                cells.append("")
            elif name == "smolensk":
                cells.append(_figure(figures[key], unit, _SMOLENSK_START if key == "start" else None))
            elif name != "tenfold":
                cells.append(_figure(figures[key], unit, target))
            elif factor and "campaign" in files:
                campaign = files["campaign"][key]
                limit = max(campaign * factor, target if factor == SAME else 0)
                cells.append(f"{_figure(figures[key], unit, limit)} (×{figures[key] / campaign:.1f})")
            else:
                cells.append(_figure(figures[key], unit))
        rows.append((title, *cells, f"{target:,} {unit}" if target else ""))
    return _table(rows)


def comparison_table(ours, theirs):
    """For each file: the other checkout's figure, this one's, and the ratio, which is bold if this one is slower."""
    rows = [["", *(head for name in ours for head in (f"{_TITLES[name]}, other", "This", "Ratio"))]]
    for key, title, _, _ in _ROWS:
        row = [title]
        for name in ours:
            other, this = theirs[name].get(key), ours[name].get(key)
            row += [_figure(value, _unit(key)) if value else "" for value in (other, this)]
            row.append(_ratio(this / other) if this and other else "")
        rows.append(row)
    return _table(rows)


def export_table(tiled, bare, whole, front):
    def row(title, export, seconds=None, megabytes=None):
        times = _figure(export.seconds, "s", seconds), _figure(export.cpu_seconds, "s")
        return title, f"{export.megapixels:.0f}", *times, _figure(export.megabytes, "MB", megabytes)

    targets = (tiled.seconds, tiled.megabytes / 4) if tiled else ()
    theirs = "Campaign's terrain, `tmxrasterizer`"
    return _table(
        [
            ("PNG export", "Megapixels", "Time", "CPU time", "Peak memory"),
            row(theirs, tiled) if tiled else (theirs, "not installed", "", "", ""),
            row("Campaign's terrain, efsdesk", bare, *targets),
            row("Campaign with rivers, routes, lettering and counters, efsdesk", whole, *targets),
            row("`eastern-front`, efsdesk", front),
        ]
    )


def kill_table(games, drafts):
    def row(title, kills):
        losses = [kill.lost for kill in kills]
        faults = sum(lost > 1 for lost in losses), sum(not kill.same for kill in kills)
        counts = len(kills), losses.count(0), losses.count(1)
        return title, *map(str, counts), *(f"**{count}, miss**" if count else "0" for count in faults)

    return _table(
        [
            ("Killed while", "Kills", "Lost nothing", "Lost the last action", "Lost more", "Dice or content changed"),
            row(f"Playing ({sum(kill.in_retreat for kill in games)} in mid-retreat)", games),
            row(f"Editing ({sum(kill.areas for kill in drafts)} on an area map)", drafts),
        ]
    )


def _unit(key):
    return "MB" if key == "memory" else "ms"


def _ratio(value):
    return f"**{value:.2f}**" if round(value, 2) > 1 else f"{value:.2f}"


def _figure(value, unit, limit=None):
    text = f"{value:,.{1 if value < 100 else 0}f} {unit}"
    return f"**{text}, miss**" if limit and value > limit else text


def _table(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))
