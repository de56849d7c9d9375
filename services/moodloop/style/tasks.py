from moodloop.style.network import tasks as network

TASKS = (*network.TASKS,)
