/** Room for a matrix that is needed only until the next pause. Allocating one for each candidate would cost the most. */
export function scratchSpace(): (size: number) => Float64Array {
  let space = new Float64Array(0);
  return (size) => (size <= space.length ? space : (space = new Float64Array(Math.max(size, 1024))));
}
