"""Trains scikit-learn's MLP until it scores as well as asked: mlp.py DATA HIDDEN RATE BATCH SEED GOAL EPOCHS.

It tests after every epoch, and stops at the GOAL or after EPOCHS.
"""
import gzip
import json
import os
import sys
import time

import numpy as np
from sklearn.neural_network import MLPClassifier


def idx(folder, name, header):
    with gzip.open(os.path.join(folder, name)) as file:
        return np.frombuffer(file.read(), np.uint8, offset=header)


def images(folder, part):
    pixels = idx(folder, part + "-images-idx3-ubyte.gz", 16).reshape(-1, 784)
    return pixels * np.float32(1 / 255), idx(folder, part + "-labels-idx1-ubyte.gz", 8)


def digits(path):
    table = np.loadtxt(path, np.float32, delimiter=",", skiprows=1)
    held = np.arange(len(table)) % 5 == 4
    return [(rows[:, :-1] / 16, rows[:, -1].astype(int)) for rows in (table[~held], table[held])]


data = sys.argv[1]
hidden, rate, batch, seed, goal, most = map(json.loads, sys.argv[2:])
train, test = (images(data, "train"), images(data, "t10k")) if os.path.isdir(data) else digits(data)

# A generator, since a seed would give every call of partial_fit the same order of rows.
network = MLPClassifier((hidden,), learning_rate_init=rate, batch_size=batch, random_state=np.random.RandomState(seed))
seconds = 0
for epoch in range(1, most + 1):
    start = time.perf_counter()
    network.partial_fit(*train, classes=np.arange(10))
    seconds += time.perf_counter() - start
    accuracy = network.score(*test)
    if accuracy >= goal:
        break
print(json.dumps({"sim_seconds": seconds, "ticks": epoch, "metrics": {"test_accuracy": accuracy}}))
