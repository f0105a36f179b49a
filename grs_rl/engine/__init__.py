"""The greedy writer and the judge in int8 on ONNX Runtime, with no torch once converted."""
