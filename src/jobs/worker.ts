import { parentPort } from 'node:worker_threads';
import { taskNamed } from '../engine/data/task';
import { flattenError, type TaskReply, type TaskRequest } from './task-messages';
// Loading a module defines its tasks.
import '../engine/evaluation/bootstrap';
import '../engine/evaluation/classifier';
import '../engine/evaluation/importance';
import '../engine/evaluation/judge';
import '../engine/evaluation/kinship';
import '../engine/data/prepare/features';
import '../engine/methods/registry';
import '../formats/table/scan';
import './prediction/score-block';

async function answer({ name, input }: TaskRequest): Promise<void> {
  try {
    parentPort?.postMessage({ output: await taskNamed(name).perform(input as never) } satisfies TaskReply);
  } catch (error) {
    parentPort?.postMessage({ error: flattenError(error) } satisfies TaskReply);
  }
}

// The pool matches replies to tasks by their order, so a task that waits for the disk must not be overtaken.
let previous = Promise.resolve();
parentPort?.on('message', (request: TaskRequest) => {
  previous = previous.then(() => answer(request));
});
