/** Driver libraries are optional peers, so a missing one is something for the user to install. */
export function needing(name: string): (error: unknown) => never {
  return (error) => {
    const missing = (error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND';
    throw missing ? new Error(`Its driver needs the package ${name}: run \`npm install ${name}\`.`) : error;
  };
}
