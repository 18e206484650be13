import { layOut } from '../../ui/graph/lay-out';
import type { Part } from '../../ui/graph/relations';
import { Link } from './link';

new Link(self, (part: Part) => Promise.resolve(part).then(layOut));
