from bhaj.datasets import make_dataset
from bhaj.losses import predict
from bhaj.training import Trainer, starting_network

X, y = make_dataset("moons", count=200)
net = starting_network([2, 8, 1])
trainer = Trainer(net, X, y, rate=0.03)

for _ in range(4):
    net = trainer.train(steps=40)
    right = predict(net.logits(X)) == y
    print(trainer.steps, right.mean())
