/**
 * Archives come compressed, since not every static host compresses what it serves.
 * @param {Blob} blob
 * @param {string} [type]
 */
export function gunzipped(blob, type = "application/octet-stream") {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}
