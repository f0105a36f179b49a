"""One way of running the policy, for simplify_speed.py."""

import json
import sys
import time

job = json.load(sys.stdin)
model, BATCH = job["model"], 32


def ours():
    import grs_rl

    simplify = grs_rl.load(job["system"], overrides=job["overrides"])
    return lambda texts: [result.text for result in simplify(texts)]


def stock():
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model)
    network = AutoModelForSeq2SeqLM.from_pretrained(model, dtype=getattr(torch, job["dtype"]))
    network.to(job["device"])

    def generate(texts):
        inputs = tokenizer(texts, padding=True, return_tensors="pt").to(network.device)
        ids = network.generate(**inputs, max_new_tokens=inputs.input_ids.shape[1] * 3 // 2 + 8)
        return tokenizer.batch_decode(ids, skip_special_tokens=True)

    return lambda texts: [
        t for at in range(0, len(texts), BATCH) for t in generate(texts[at : at + BATCH])
    ]


def ctranslate2():
    from ctranslate2 import Translator
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(f"{model}/tokenizer.json")
    translator = Translator(
        f"{model}/ct2", job["device"], compute_type=job["dtype"], intra_threads=job["threads"]
    )

    def translate(texts):
        sources = [encoded.tokens for encoded in tokenizer.encode_batch(texts)]
        room = max(map(len, sources)) * 3 // 2 + 8
        found = translator.translate_batch(
            sources,
            [["<s>"]] * len(texts),
            max_batch_size=BATCH,
            beam_size=1,
            max_decoding_length=room,
        )
        return [tokenizer.decode(list(map(tokenizer.token_to_id, r.hypotheses[0]))) for r in found]

    return translate


simplify = {"ours": ours, "stock": stock, "ctranslate2": ctranslate2}[job["engine"]]()
simplify(["The committee deferred its decision."])
first = time.time()
texts = simplify(job["sentences"])
seconds, started = time.time() - first, time.time()
for sentence in job["singles"]:
    simplify([sentence])
single = (time.time() - started) / len(job["singles"])
print(json.dumps({"first": first, "seconds": seconds, "single": single, "texts": texts}))
