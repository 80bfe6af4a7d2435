"""The guided dictation: questions for the expert to read aloud."""
