def press(run, action):
    run.apply(run.lab.actions[action].method(run.lab, run.state))
