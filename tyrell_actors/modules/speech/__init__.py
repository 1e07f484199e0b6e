"""Speech: the thoughts that a brain lets out, put into words of the speaker's own."""

from tyrell_actors.modules.speech.module import Speech

MODULE = Speech
