// Runs before anything else is loaded, since that is what fails on these versions.

// Some dependencies are ES modules, which only these versions can `require`.
if (!(process.features as { require_module?: boolean }).require_module) {
  process.stderr.write(
    `error: Tiebreak needs Node 20.19 or a later 20, or 22.12 or later, with require() of ES modules. This is Node ${process.versions.node}.\n`,
  );
  process.exit(2);
}
