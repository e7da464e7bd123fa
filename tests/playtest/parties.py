from onemore.analysis.playtest import routes


def pulque(*names, will=10, con=10):
    stats = f"con={con},dex=10,int=10,str=10,will={will}"
    return "new --rules pulque\n" + "".join(f"add {name} --stats {stats}\n" for name in names)


def attrition(*names, cha=10, con=10):
    stats = f"cha={cha},con={con},dex=10,int=10,str=10,wis=10"
    return "".join(f"add {name} --stats {stats}\n" for name in names)


def chances(report):
    return {key: one["p"] for key, one in report["outcomes"].items() if one["p"]}


def planned(world, route="", *policies):
    return routes.planned_rooms(world, routes.rooms_on(world, route), policies)


def keep(*texts):
    """An adventure with a room for each text, and rats and ghouls to put in them."""
    rooms = "".join(f"## {key}. Room {key}\n\n{text}\n\n" for key, text in enumerate(texts, 1))
    return (
        f"# Keep\n\n{rooms}## Bestiary\n"
        "### Rat\nAC 9 [10], HD 1 (4hp), Att 1 × bite (1d6), THAC0 19 [0], ML 12\n\n"
        "### Ghoul\nAC 6 [13], HD 2, Att 1 × claw (1d8), THAC0 18 [+1], ML 12\n"
    )
