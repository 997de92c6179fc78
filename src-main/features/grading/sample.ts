import type { SamplePart } from '#main/project/sample';
import { linkViews } from '#main/store/objects';
import { listScenes } from '#main/store/scenes';
import { listTargets } from '#main/store/views';

/** Links the captures' targets of one class and region into an asset, so that each has a history. */
const assets: SamplePart = {
  order: 1,
  async create(_folder, project) {
    if (!project) return;
    const links = listScenes(project).flatMap(({ id, name }) => {
      const region = name.split('/').at(-2);
      return region
        ? listTargets(project, id).map((target) => ({
            targetId: target.id,
            asset: `${target.className}, ${region}`,
          }))
        : [];
    });
    linkViews(project, links);
  },
};

export default assets;
