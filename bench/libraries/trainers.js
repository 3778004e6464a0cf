// Each library's quickest ordinary way to train one epoch. A job is {sizes, batch, rate, x, targets}.

async function convnet({ sizes, batch, rate, x, targets }) {
  const outputs = sizes.at(-1);
  const net = new convnetjs.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: sizes[0] },
    ...sizes.slice(1, -1).map((units) => ({ type: "fc", num_neurons: units, activation: "tanh" })),
    outputs > 1 ? { type: "softmax", num_classes: outputs } : { type: "regression", num_neurons: 1 },
  ]);
  const trainer = new convnetjs.Trainer(net, { method: "sgd", learning_rate: rate, momentum: 0, batch_size: batch });
  const inputs = x.map((row) => new convnetjs.Vol(row));
  const answers = targets.map((row) => (outputs > 1 ? row.indexOf(1) : row));
  const cost = (output, answer) => (outputs > 1 ? -Math.log(output[answer]) : 0.5 * (output[0] - answer[0]) ** 2);
  return {
    epoch() {
      for (const row of tf.util.createShuffledIndices(x.length)) trainer.train(inputs[row], answers[row]);
    },
    loss: () => inputs.reduce((sum, input, row) => sum + cost(net.forward(input).w, answers[row]), 0) / x.length,
  };
}

async function tensorflow({ sizes, batch, rate, x, targets }) {
  await tf.setBackend("wasm");
  const layers = sizes.slice(1).map((units, depth) => ({
    weights: tf.variable(tf.randomNormal([sizes[depth], units], 0, Math.sqrt(2 / (sizes[depth] + units)))),
    biases: tf.variable(tf.zeros([units])),
  }));
  const loss = (inputs, wanted) => {
    const sums = layers.reduce(
      (signal, { weights, biases }, depth) => tf.add(tf.matMul(depth ? tf.tanh(signal) : signal, weights), biases),
      inputs,
    );
    if (sizes.at(-1) > 1) return tf.losses.softmaxCrossEntropy(wanted, sums);
    return tf.mul(0.5, tf.mean(tf.squaredDifference(sums, wanted)));
  };
  const [all, answers, optimiser] = [tf.tensor(x), tf.tensor(targets), tf.train.sgd(rate)];
  return {
    epoch() {
      const order = new Int32Array(tf.util.createShuffledIndices(x.length));
      for (let start = 0; start < order.length; start += batch) {
        tf.tidy(() => {
          const rows = tf.tensor1d(order.subarray(start, start + batch), "int32");
          const [inputs, wanted] = [tf.gather(all, rows), tf.gather(answers, rows)];
          optimiser.minimize(() => loss(inputs, wanted));
        });
      }
    },
    loss: () => tf.tidy(() => loss(all, answers).dataSync()[0]),
  };
}

let python;
async function ours(job) {
  if (!python) {
    python = await (await import("./pyodide/pyodide.mjs")).loadPyodide();
    for (const name of ["numpy.whl", "ours.zip"]) python.unpackArchive(await (await fetch(name)).arrayBuffer(), "zip");
  }
  const trainer = python.pyimport("our_trainer").Trainer(JSON.stringify(job));
  return { epoch: () => trainer.epoch(), loss: () => trainer.loss() };
}

/** Milliseconds an epoch after a warm-up, and the loss after the same ten epochs. */
globalThis.timeEpochs = async (library, job, seconds) => {
  const { epoch, loss } = await { ours, ConvNetJS: convnet, "TensorFlow.js": tensorflow }[library](job);
  for (let done = 0; done < 10; done++) epoch();
  const learned = loss();
  const run = () => {
    const began = performance.now();
    let done = 0;
    for (; performance.now() - began < 1000 * seconds; done++) epoch();
    return (performance.now() - began) / done;
  };
  run();
  return [run(), learned];
};
