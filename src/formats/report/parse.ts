import { InputError } from '../../engine/data/errors';
import { parseDocument } from '../document';
import { reportSchema, studySchema, type Report, type Study } from './report';

/** Checks the text of a saved report or study. Anything else gets an `InputError`. */
export function parseReportFile(text: string): Report | Study {
  return parseDocument(text, {
    noun: 'report',
    schemas: [reportSchema, studySchema],
    foreign: new InputError('This is not an EvenKeel report. Evaluate a data file to make one.'),
    damaged: (cause) => new InputError(`This report is damaged: ${cause}. Evaluate the data again to make a new one.`),
  });
}
