"""The built-in vocabulary: for each category, its words under the cues that call for them.

A word under "" suits any occasion.
"""

# fmt: off
ENGLISH: dict[str, dict[str, str]] = {
    "pronouns": {"i": "i", "you": "you", "it": "that, this", "me": "me", "we": "we"},
    "be_verbs": {"i": "am", "you": "are", "it": "is", "past": "was", "seems": "looks, seems"},
    "feel_verbs": {"": "feel, am feeling"},
    "want_verbs": {"": "want, need, could do with, would love"},
    "think_verbs": {
        "see": "see, keep looking at", "notice": "noticed", "know": "know",
        "memory": "remember, keep thinking of, still think of", "forget": "remember",
        "ponder": "think about, dream of, wonder about",
    },
    "modal_verbs": {"": "should, must, need to, want to, have to"},
    "move_verbs": {"": "go, get, head"},
    "do_verbs": {
        "hunger": "eat, find food", "thirst": "drink, find a drink",
        "sleepiness": "sleep, lie down", "fatigue": "rest, sit down", "hurt": "rest, lie down",
        "social": "talk, find someone", "discomfort": "move",
        "bladder": "pee, step out", "bowel": "step out",
    },
    "social_verbs": {
        "like": "like, am fond of", "love": "love, adore, trust", "miss": "missed",
        "distrust": "trust, like", "enjoy": "like, love", "thanks": "thank",
    },
    "question_words": {"what": "what", "why": "why", "how": "how"},
    "food_nouns": {"hunger": "food, bread, an apple, soup, cheese, pancakes"},
    "drink_nouns": {"thirst": "water, a drink, tea, milk"},
    "thing_nouns": {
        "": "birds, the rain, the sky, songs, flowers, stories, the fire",
        "social": "company, a friend, a chat", "sleepiness": "a nap, my bed",
        "fatigue": "a chair, a rest", "hurt": "help", "discomfort": "shelter",
        "work": "my work", "play": "games", "wander": "long walks",
    },
    "place_nouns": {
        "sleepiness": "home, to bed", "fatigue": "home", "hurt": "home", "discomfort": "indoors",
        "bladder": "outside", "bowel": "outside",
    },
    "emotion_good": {
        "": "good, happy, glad, cheerful", "excited": "excited, lively, happy",
        "euphoric": "wonderful, happy", "loving": "warm, happy, loved", "you": "kind, nice, dear",
        "it": "lovely, nice, good", "praise": "kind, sweet",
    },
    "emotion_bad": {
        "": "sad, low, gloomy, unhappy", "anxious": "worried, uneasy, nervous",
        "stressed": "tense, upset, worried", "fearful": "scared, afraid", "you": "mean, rude",
        "it": "awful, horrid, bad", "insult": "mean, cruel, unkind",
        "hunger": "hungry", "thirst": "thirsty", "sleepiness": "sleepy", "fatigue": "tired, weary",
        "social": "lonely", "hurt": "sore, hurt", "discomfort": "uncomfortable",
        "bladder": "fidgety", "bowel": "fidgety",
    },
    "emotion_okay": {"": "fine, okay, all right", "it": "odd, strange"},
    "qualifiers": {"much": "so, very, really, terribly", "little": "a bit, quite, rather"},
    "negation": {"be": "not", "verb": "dont"},
    "discourse_markers": {
        "": "well, oh, hm, ah", "greeting": "hello, hi, good day", "farewell": "bye, goodbye",
        "surprise": "oh, huh, wait", "praise": "aw, oh", "insult": "hey, oh",
    },
    "time_words": {"now": "now, soon", "state": "today, just now", "past": "sometimes, often"},
    "connectors": {"and": "and", "but": "but"},
    "agreement": {"": "yes"},
    "disagreement": {"": "no"},
    "hedges": {"": "maybe, i think"},
    "understood": {
        "greeting": "hey, morning, evening, greetings",
        "farewell": "farewell, goodnight, night",
        "self": "name",
        "who": "who",
        "memory": "recall, happened, memory, memories, yesterday",
        "activity": "doing, busy, up",
        "feeling": "feeling, mood, matter, wrong",
        "liking": "favourite, favorite, enjoy",
        "praise": "thanks, great, beautiful, clever, best, brave, wonderful, sorry",
        "insult": "hate, stupid, ugly, idiot, fool, boring, shut, useless",
        "hunger": "eaten, starving",
        "denial": "never, isnt, arent, cant",
        "asks": "do, does, did, can, will, would, where, when, have",
        "": "a, an, the, to, of, in, on, at, for, with, about, from, it, its, my, your, im, ive, "
            "youre, be, been, has, had, were, there, here, they, them, he, she, him, her, his, or, "
            "if, as, by, too, some, any, anything, something, tell, called, got, just, all, "
            "much, please, again, think, then, out, ok, new, our, us, whats, one, mind, long",
    },
}
# fmt: on
