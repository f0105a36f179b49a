"""Rewards, assembled from configs."""
