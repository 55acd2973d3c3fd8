// The Print button, which only a script can work.
(() => {
  const button = document.getElementById("print");
  button.addEventListener("click", () => print());
  button.hidden = false;
})();
