<main>
  <h1>Tools</h1>
  <button style="width: 40px; height: 40px"><i class="fa fa-search"></i></button>
</main>
