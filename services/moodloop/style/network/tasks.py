from moodloop.runtime.jobs import Job
from moodloop.runtime.worker import Task, Work


def train_network(work: Work, model: str) -> list[Job]:
    # Every worker imports this file, and only a heavy one has PyTorch.
    from moodloop.runtime.training import train_a_while
    from moodloop.style.network.course import StyleCourse
    from moodloop.style.network.starting import TASK

    return train_a_while(work.runtime, work.tenant, model, StyleCourse, TASK)


TASKS: tuple[Task, ...] = (train_network,)
