"""Delivery: what the speaker's state does to the words on their way out."""

from tyrell_actors.modules.brain.state import Mind
from tyrell_actors.modules.speech.grammar import Said
from tyrell_actors.modules.speech.lexicon import Lexicon
from tyrell_actors.modules.speech.views import Utterance

_UNSURE, _TONGUE_TIED = 30.0, 15.0
_WEARY = 25.0
_ROUSED = 65.0
_STRESSED = 60.0
_HELD_BACK = 75.0
_SHY, _BOLD = 0.3, 0.7
_DISPENSABLE = ("marker", "subject", "be", "feel", "modal", "qualifier", "time", "deadline")
_STRESSABLE = ("qualifier", "emotion", "marker")
_VOLUMES = {"emphatic": 1.5, "soft": 0.7, "slow": 0.35, "whispering": 0.35}


def _manner(mind: Mind) -> list[str]:
    levels, confidence = mind.levels, mind.brain.confidence
    is_bold, is_roused = mind.personality["boldness"] >= _BOLD, levels["arousal"] >= _ROUSED
    holds = {
        "hedging": confidence < _UNSURE and not is_bold,
        "clipped": confidence < _TONGUE_TIED and not is_bold,
        "direct": is_bold,
        "slow": levels["energy"] < _WEARY,
        "emphatic": is_roused,
        "stammering": is_roused and levels["cortisol"] >= _STRESSED,
        "whispering": levels["inhibited"] >= _HELD_BACK,
        "soft": mind.personality["boldness"] <= _SHY,
    }
    return [name for name, held in holds.items() if held]


def deliver(mind: Mind, said: list[Said], extra: str, thought: str) -> Utterance:
    """`extra` is a second sentence, such as a stray word."""
    manner, stream = _manner(mind), mind.stream
    chosen = [word for word, _ in said]
    is_question = any(role in ("question", "echo") for _, role in said)
    if "clipped" in manner:
        said = [one for one in said if one.role not in _DISPENSABLE] or said
    words = []
    for index, (word, role) in enumerate(said):
        following = said[index + 1].role if index + 1 < len(said) else None
        pause = following is not None and (role == "marker" or following == "answer")
        if "emphatic" in manner and role in _STRESSABLE and stream.chance(0.5):
            words.append(f"{word},")
        words.append(f"{word}," if pause else word)
    hedges = mind.world.rules.derived(Lexicon).every("hedges")
    if "hedging" in manner and hedges and not is_question:
        words.insert(int(said[0].role == "marker" and len(said) > 1), stream.choice(hedges))
    if "stammering" in manner and words[0][:1].isalpha():
        words[0] = f"{words[0][0]}-" * (1 + stream.below(2)) + words[0]
    text = ("... " if "slow" in manner else " ").join(words).replace(",...", "...")
    if not text.endswith(("?", "!", ".")):
        is_faint = "slow" in manner or "soft" in manner
        text += "?" if is_question else "!" if "emphatic" in manner else "..." if is_faint else "."
    if extra:
        text += f" {extra}" if extra.endswith(("?", "!", ".")) else f" {extra}."
    volume = 0.6
    for name in manner:
        volume *= _VOLUMES.get(name, 1.0)
    pace = 0.6 if "slow" in manner else 1.3 if "emphatic" in manner else 1.0
    return Utterance(text, chosen, thought, manner, round(volume, 2), pace)
