# On each node, with a run folder that all of them share:
# accelerate launch --config_file configs/accelerate/four-nodes.yaml --machine_rank N --main_process_ip NODE_0 \
#   -m grs_rl train ppo-four-nodes --out runs/large
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 4
num_processes: 32
main_process_port: 29500
rdzv_backend: static
same_network: true
mixed_precision: "no"
