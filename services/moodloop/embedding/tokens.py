"""What the text model's word tower is shown."""

import re

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

TOKENIZER_FILE = "tokenizer.json"


def to_tokens(tokenizer: Tokenizer, text: str) -> NDArray[np.int64]:
    """Return N × the tokenizer's length: one row, or as many as a long text fills."""
    # SigLIP learned from lowercase captions without punctuation.
    words = " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower())))
    first = tokenizer.encode("a photo of a " + re.sub("^(an?|the) ", "", words))
    return np.array([part.ids for part in (first, *first.overflowing)], np.int64)
