"""A species is a dict of food, body, population and traits. An absent neighbour is {}."""


def herding(attacker, defender, right):
    # Horns cost the attacker one of its population first, and a pack outnumbers any herd.
    attackers = attacker["population"] - ("horns" in defender["traits"])
    return attackers <= defender["population"] and "pack-hunting" not in attacker["traits"]


def hard_shell(attacker, defender, right):
    pack = attacker["population"] * ("pack-hunting" in attacker["traits"])
    return attacker["body"] + pack - defender["body"] <= 3


DEFENCES = {
    "burrowing": lambda attacker, defender, right: defender["food"] >= defender["population"],
    "climbing": lambda attacker, defender, right: "climbing" not in attacker["traits"],
    "hard-shell": hard_shell,
    "herding": herding,
    "symbiosis": lambda attacker, defender, right: right.get("body", 0) > defender["body"],
}


def can_attack(attacker, defender, left, right):
    calls = left.get("traits", []) + right.get("traits", [])
    if "warning-call" in calls and "ambush" not in attacker["traits"]:
        return False
    held = (DEFENCES[trait] for trait in defender["traits"] if trait in DEFENCES)
    return not any(defence(attacker, defender, right) for defence in held)
