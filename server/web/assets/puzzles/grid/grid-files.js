// Puts the two files of a ROS map together, whether they are dropped at once or one after the other.

/** @import { NamedFile, Source } from "../../model/draft.js" */

const IMAGE_WANTED = "Now drop or open the map's image.";

/** @param {NamedFile} file */
function isYaml({ name }) {
  return /\.ya?ml$/i.test(name);
}

/** @param {NamedFile} yaml @param {NamedFile} image */
function mentions(yaml, image) {
  const words = new TextDecoder().decode(yaml.bytes).split(image.name).slice(0, -1);
  return words.some((before) => /[\s/"']$/.test(before));
}

/** @param {NamedFile} image @param {NamedFile} yaml @returns {Source} */
function rosMap(image, yaml) {
  return { ...image, companion: { ...yaml, field: "yaml" } };
}

/**
 * The files that the open board came from.
 * @param {Source} [source]
 * @returns {NamedFile[]}
 */
function filesOf({ name, bytes, companion } = {}) {
  return [...(name && bytes ? [{ name, bytes }] : []), ...(companion ? [companion] : [])];
}

/**
 * A file that comes alone joins one that is open if the YAML names the image, or if that YAML is waiting for an image.
 * @param {NamedFile[]} files
 * @param {Source} [open]
 * @returns {{source: Source, remark?: string}}
 */
export function sourceOfFiles(files, open) {
  const earlier = filesOf(open);
  const [yaml, earlierYaml] = [files.find(isYaml), earlier.find(isYaml)];
  const [images, earlierImages] = [files, earlier].map((list) => list.filter((file) => !isYaml(file)));
  if (yaml) {
    const image = (images.length ? images : earlierImages).find((each) => mentions(yaml, each)) ?? images[0];
    return image ? { source: rosMap(image, yaml) } : { source: yaml, remark: IMAGE_WANTED };
  }
  const [image] = images;
  const isWanted = !earlierImages.length && /\.(pgm|png)$/i.test(image.name);
  const joins = earlierYaml && (isWanted || mentions(earlierYaml, image));
  return { source: joins ? rosMap(image, earlierYaml) : image };
}
