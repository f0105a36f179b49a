# accelerate launch --config_file configs/accelerate/eight-gpus.yaml -m grs_rl train ppo-eight-gpus --out runs/large
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 8
mixed_precision: "no"
