"""The weighted sums that a brain runs on. The setting `formulas` changes any coefficient."""

# fmt: off
BODY: dict[str, dict[str, float]] = {
    "glucose": {"base": 10, "stomach": 0.55, "glycogen": 0.12, "eating": 8, "insulin": -0.3,
                "effort": -12, "glucose": -0.4},
    "stomach": {"eating": 60, "drinking": 8, "effort": 1, "stomach": -0.45},
    "ghrelin": {"base": 2, "hunger_rate": 18, "stomach": -0.35, "glucose": -0.1, "eating": -25,
                "sleeping": -8, "ghrelin": -0.18},
    "leptin": {"stomach": 0.25, "glycogen": 0.05, "insulin": 0.1, "leptin": -0.4},
    "insulin": {"base": -25, "glucose": 0.9, "stomach": 0.5, "insulin": -1},
    "osmolarity": {"thirst_rate": 5, "sweat": 0.08, "eating": 3, "drinking": -28, "sleeping": -3,
                   "osmolarity": -0.03},
    "blood_volume": {"base": 5.5, "drinking": 8, "sweat": -0.05, "blood_volume": -0.1},
    "dry_mouth": {"base": 10, "osmolarity": 1, "talking": 10, "blood_volume": -0.3,
                  "drinking": -40, "dry_mouth": -1},
    "glycogen": {"base": -2, "insulin": 0.07, "sleeping": 7, "resting": 14, "effort": -8,
                 "glycogen": -0.03},
    "adenosine": {"sleep_rate": 4, "effort": 2, "inflammation": 0.02, "sleeping": -13},
    "temperature": {"base": 74, "effort": 1.2, "warmth": 0.08, "inflammation": 0.04,
                    "sweat": -0.02, "sleeping": -0.4, "night": -0.2, "temperature": -2},
    "sweat": {"fever": 120, "effort": 40, "stress": 0.5, "sweat": -3},
    "pain": {"inflammation": 0.5, "bursting": 0.5, "pain": -1.5},
    "inflammation": {"pain": 0.3, "resting": -2, "sleeping": -2, "inflammation": -0.25},
    "bladder": {"base": 2, "blood_volume": 0.06, "drinking": 10, "sleeping": -3,
                "urinating": -100},
    "bowel": {"stomach": 0.15, "defecating": -100},
    "heart_rate": {"base": 500, "effort": 840, "norepinephrine": 7, "pain": 4, "fever": 100,
                   "sleeping": -120, "heart_rate": -12},
}
"""How much each signal changes in an hour. The circadian rhythm follows the clock."""

NEEDS: dict[str, dict[str, float]] = {
    "hunger": {"base": 30, "ghrelin": 0.9, "glucose": -0.3, "stomach": -0.4, "leptin": -0.2},
    "thirst": {"base": 12, "osmolarity": 1, "dry_mouth": 0.2, "blood_volume": -0.4},
    "sleepiness": {"base": -10, "adenosine": 0.75, "night": 35},
    "energy": {"base": 20, "glycogen": 0.9, "effort": -15, "sleepiness": -0.3},
    "discomfort": {"fever": 35, "chill": 50},
    "social": {"base": 70, "social_rate": 18, "oxytocin": -0.9, "cortisol": 0.2, "energy": -0.2},
    "hurt": {"base": 10, "pain": 1, "endorphins": -0.4},
}
"""From 0 to 100, worked out in this order."""

CHEMISTRY: dict[str, dict[str, float]] = {
    "dopamine": {},
    "serotonin": {"comfort": 20, "stress": -0.4},
    "cortisol": {"hungry": 0.5, "thirsty": 0.5, "exhausted": 0.6, "hurt": 0.4, "bursting": 0.6,
                 "starved": 3, "stuck": 15, "danger": 70},
    "oxytocin": {"partner": 12, "trust": 12, "alone": -8},
    "norepinephrine": {"novelty": 0.15, "danger": 30, "sleeping": -20},
    "endorphins": {"effort": 8},
}
"""What is added to each chemical's baseline, to give the level that it settles toward."""

MIND: dict[str, dict[str, float]] = {
    "valence": {"base": -88, "dopamine": 0.8, "serotonin": 0.8, "endorphins": 0.5,
                "oxytocin": 0.25, "cortisol": -1.1, "optimism": 30},
    "arousal": {"base": -25, "norepinephrine": 0.8, "heart_rate": 0.4},
    "stop": {"base": 35, "cortisol": 0.4, "hurt": 0.3, "novelty": 0.3, "danger": 25,
             "unfamiliar": 10, "interrupting": 15, "formality": 30, "alone": 10, "trust": -25},
    "encoding": {"arousal": 0.003, "mood_swing": 0.02, "surprise": 0.6, "relevance": 0.15,
                 "attending": 0.1},
    "salience": {"relevance": 0.5, "novelty": 0.005, "person": 0.15, "whim": 0.15},
}
# fmt: on

TABLES = {"body": BODY, "needs": NEEDS, "chemistry": CHEMISTRY, "mind": MIND}
MOMENTARY = ("encoding", "salience")
"""These read only their own terms. Any other formula may read any term of the others."""
