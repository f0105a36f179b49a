# accelerate launch --config_file configs/accelerate/one-gpu.yaml -m grs_rl train ppo-one-gpu --out runs/large
# The recipe's `precision` sets mixed precision, so accelerate's own stays off.
compute_environment: LOCAL_MACHINE
distributed_type: "NO"
num_machines: 1
num_processes: 1
mixed_precision: "no"
