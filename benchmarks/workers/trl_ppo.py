"""TRL 0.11.4's seq2seq PPO, for ppo_speed.py. It runs in an environment without grs-rl."""

import json
import sys
import time

import torch
from peft import LoraConfig
from transformers import BartTokenizerFast
from trl import AutoModelForSeq2SeqLMWithValueHead, PPOConfig, PPOTrainer

PROMPT = 2  # The tokens with which BART is made to start.

job = json.load(sys.stdin)
tokenizer = BartTokenizerFast(tokenizer_file=f"{job['model']}/tokenizer.json")
layers = r".*decoder.*(_proj|fc\d)"
lora = LoraConfig(task_type="SEQ_2_SEQ_LM", r=job["rank"], target_modules=layers)
# After its first step TRL samples with dropout on, which makes samples longer.
model = AutoModelForSeq2SeqLMWithValueHead.from_pretrained(
    job["model"], peft_config=lora, dropout=0.0, attention_dropout=0.0, activation_dropout=0.0
)
episodes = len(job["batches"][0]) * job["samples"]
config = PPOConfig(
    batch_size=episodes,
    mini_batch_size=job["micro_batch_size"],
    gradient_accumulation_steps=episodes // job["updates"] // job["micro_batch_size"],
    ppo_epochs=1,
    learning_rate=job["learning_rate"],
)
trainer = PPOTrainer(config, model, None, tokenizer)

steps = []
for batch in job["batches"]:
    started = time.perf_counter()
    sources = [source for source in batch for _ in range(job["samples"])]
    queries = [
        torch.tensor(ids, device=trainer.current_device) for ids in tokenizer(sources).input_ids
    ]
    room = max(map(len, queries)) * 3 // 2 + 8
    sampling = {"do_sample": True, "top_k": 0, "num_beams": 1, "max_new_tokens": room}
    # TRL's own trimming takes the EOS with which BART starts for the end.
    padded = trainer.generate(queries, batch_size=episodes, remove_padding=False, **sampling)
    responses = [ids[ids != tokenizer.pad_token_id] for ids in padded]
    texts = tokenizer.batch_decode(responses, skip_special_tokens=True)
    sampled = time.perf_counter()
    trainer.step(queries, responses, [torch.tensor(float(len(text))) for text in texts])
    seconds = {"sample": sampled - started, "learn": time.perf_counter() - sampled}
    written = sum(len(ids) - PROMPT for ids in responses)
    steps.append({**seconds, "sources": sources, "texts": texts, "tokens": written})
print(json.dumps({"steps": steps}))
