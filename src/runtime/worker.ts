// The entry point of the pool's worker threads.
import { serveTasks } from './pool';
import { tasks } from './tasks';

serveTasks(tasks);
