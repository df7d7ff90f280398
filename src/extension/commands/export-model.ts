import { basename } from 'node:path';
import { runJob } from '../engine-process/run-job';
import { checkedModel, modelAt, pickModel } from '../model-file';
import { chooseDestination, nameOf, stemOf } from '../ui/files';
import { inform, withNotification } from '../ui/notify';
import { openAction } from '../ui/open';

export async function exportModel(clicked: unknown): Promise<void> {
  const uri = (await modelAt(clicked)) ?? (await pickModel('Which model is exported?'));
  const model = await checkedModel(uri);
  const out = await chooseDestination('Save the model as ONNX', uri, `${stemOf(nameOf(uri))}.onnx`);
  await withNotification(`Exporting ${nameOf(uri)}`, (watcher) => runJob('onnx', { model, out }, watcher));
  inform(`Saved ${basename(out)}, which ONNX Runtime can score.`, openAction(out));
}
